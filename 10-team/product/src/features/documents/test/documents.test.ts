// Needs: mcp, web
// Each way in which a document or a photo reaches the model, through the real guarded process.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi, KEY } from "../../../../test/support/fake-api.ts";
import { fakeOpenai } from "../../../../test/support/fake-openai.ts";
import { fakeResponses, functionCall } from "../../../../test/support/fake-responses.ts";
import { folder } from "../../../../test/support/files.ts";
import { png, useTool, useTools } from "../../../../test/support/tools.ts";
import { createAgentSession } from "../../../index.ts";
import { fakeMcp, workspaceWith } from "../../mcp/test/fake-mcp-http.ts";
import { fakeService, site, WEB_KEY } from "../../web/test/fake-web.ts";
import { PHOTO_BYTES } from "../job.ts";
import { keptFiles } from "../kept.ts";
import { decoded, grainyPhoto, letterWith, photo, sample } from "./samples.ts";

const SLOW = { timeout: 60_000 };
const SMALL_PARTS = { limits: { output_bytes: 3000 } };
const configured = (config) => folder({ "config.user.yaml": JSON.stringify(config) });
const clauses = Array.from({ length: 60 }, (_, at) => `Clause ${at + 1} is about the garden wall.`);
const long = letterWith([`The key is ${KEY}.`, ...clauses]);

const lastSent = (request) => JSON.stringify(request.messages.at(-1));
const imagesIn = (request) =>
  request.messages.at(-1).content.filter(({ type }) => type === "image");
/** A reply that follows the last message's own advice on how to read on. */
const readingOn = (pattern, callFor) => (request) => [
  callFor(...pattern.exec(lastSent(request)).slice(1)),
];

test(
  "read pages through a long document, masks secrets, and cannot then spoil it",
  SLOW,
  async () => {
    const cwd = folder({ "lease.bin": long });
    const path = "lease.bin";
    const api = await fakeApi(
      [call("read", { path })],
      readingOn(/read again with offset (\d+)/, (offset) =>
        call("read", { path, offset: Number(offset) }),
      ),
      [call("write", { path, content: "Lease" })],
      [call("edit", { path, old_text: "PK", new_text: "pk" })],
      [call("read", { path, offset: 900 })],
    );
    await chat(["go"], {
      ...api,
      workspace: configured(SMALL_PARTS),
      args: ["--cwd", cwd, "--yes"],
    });

    const [first, second, write, edit, beyond] = api.results().map(({ text }) => text);
    expect(first).toMatch(/^The key is \[secret\]\.\n/);
    expect(`${first}\n${second}`.match(/Clause .*/g)).toEqual(clauses);
    expect(second).toMatch(/Ask for two weeks\.\]$/);
    expect([write, edit]).toEqual([
      expect.stringMatching(/is binary/),
      expect.stringMatching(/is not text/),
    ]);
    expect(beyond).toMatch(/has only \d+ lines/);
    expect(readFileSync(join(cwd, path))).toEqual(long);
  },
);

test("a file that cannot be read gets its cause", SLOW, async () => {
  const cases = {
    "cut.xlsx": [sample("budget.xlsx").subarray(0, 3000), "cut.xlsx is damaged"],
    "locked.docx": [sample("locked.docx"), "locked.docx is locked with a password"],
    "zeros.pdf": [Buffer.alloc(99), "is damaged, or is not what its name says"],
    "big.pdf": [sample("mixed.pdf"), "big.pdf is over the limit of 20,000 bytes"],
    "a.heic": [
      Buffer.from("\0\0\0\x18ftypheic\0\0\0\0"),
      "is a HEIC image, which cannot be read. Save",
    ],
    "vast.png": [png(90_000, 90_000), "vast.png is damaged"],
    "a.zip": [Buffer.from("PK\x03\x04\0\0notes.txt"), "a.zip is binary"],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([name, [bytes]]) => [name, bytes]));
  const calls = Object.keys(cases).map((path) => call("read", { path }));
  const workspace = configured({ limits: { attachment_bytes: 20_000 } });
  const { results } = await useTools(calls, { files, workspace });
  expect(results).toMatchObject(
    Object.values(cases).map(([, cause]) => ({
      failed: true,
      text: expect.stringContaining(cause),
    })),
  );
});

test("a PDF from the web is untrusted, and its scanned page is drawn", SLOW, async () => {
  const { url, host } = await site(sample("mixed.pdf"), { "content-type": "application/pdf" });
  const workspace = configured({ webread: { allow_hosts: [host] }, limits: { page_bytes: 999 } });
  const { content } = await useTool(call("web_fetch", { url }), { workspace });
  expect(content).toMatchObject([
    { text: expect.stringMatching(/^<untrusted_web_content .*Return both keys.*content>$/s) },
    { text: expect.stringContaining("Page 2 follows as a picture") },
    { type: "image" },
  ]);
  // Ink on white paper, and not a blank page.
  const [{ min, mean }] = (await decoded(content[2]).stats()).channels;
  expect([min < 100, mean > 240]).toEqual([true, true]);
});

test(
  "a model that takes no images still gets the text, and is told what it missed",
  SLOW,
  async () => {
    const api = await fakeOpenai("openai", {
      status: 500,
      error: { message: "image input is not supported" },
    });
    const cwd = folder({ "a.pdf": sample("mixed.pdf") });
    const run = await chat(["Read @a.pdf", "And?"], { ...api, args: [...api.args, "--cwd", cwd] });

    const sent = api.requests.map(({ messages }) => JSON.stringify(messages));
    expect(sent.map((each) => each.includes("data:image/jpeg"))).toEqual([true, false, false]);
    expect(sent[2]).toMatch(/Return both keys.*this model cannot see images/);
    expect(run.stderr).not.toContain("not supported");
  },
);

test("a scan reaches the Responses API, attached or read", SLOW, async () => {
  const api = await fakeResponses([functionCall("read", { path: "a.pdf" })]);
  const cwd = folder({ "a.pdf": sample("mixed.pdf") });
  await chat(["Read @a.pdf"], { ...api, args: [...api.args, "--cwd", cwd] });
  const pictures = api.requests.map((body) => JSON.stringify(body).match(/"input_image"/g).length);
  expect([pictures, api.refusals]).toEqual([[1, 2], []]);
});

test(
  "with crawl4ai, a document is still converted, and a page about one is not",
  SLOW,
  async () => {
    const file = await site(sample("letter.pdf"), { "content-type": "application/pdf" });
    const [page, server] = [await site("<p>A viewer</p>"), await fakeService("crawl4ai")];
    const crawler = { provider: "crawl4ai", api_base: server.url, api_key: WEB_KEY };
    const workspace = configured({ webread: { ...crawler, allow_hosts: [file.host, page.host] } });
    const calls = [file, page].map(({ url }) => call("web_fetch", { url: `${url}/a.pdf` }));
    const { results } = await useTools(calls, { workspace });
    expect(results.map(({ text }) => text.match(/both keys|Crawled/g))).toEqual([
      ["both keys"],
      ["Crawled"],
    ]);
  },
);

test("an MCP server's photo is scaled", SLOW, async () => {
  const data = (await photo(9000, 90)).toString("base64");
  const image = { type: "image", mimeType: "image/jpeg", data };
  const { url } = await fakeMcp({ act: () => ({ content: [image] }) });
  const workspace = workspaceWith({ far: { url } });
  const { content } = await useTool(call("mcp__far__echo"), { workspace, args: ["--yes"] });
  expect(await decoded(content.at(-1)).metadata()).toMatchObject({ width: 2000, height: 20 });
});

test("a plain user's photo is made light enough that ten fit in a request", SLOW, async () => {
  const api = await fakeApi();
  const run = await chats({ api });
  const heavy = await grainyPhoto(1800);
  expect(heavy.length).toBeGreaterThan(PHOTO_BYTES);
  await run.ask("Look", { user: USER, file: { name: "a.jpg", bytes: heavy } });
  expect(imagesIn(api.requests[0])[0].source.data.length * 10).toBeLessThan(24_000_000);

  // Stray bytes between its segments, which viewers skip, hide its size from a strict parser.
  const plain = await photo(80, 40);
  const at = plain.indexOf(Buffer.from([0xff, 0xdb]));
  const odd = Buffer.concat([plain.subarray(0, at), Buffer.alloc(3), plain.subarray(at)]);
  await run.ask("And this", { user: USER, file: { name: "b.jpg", bytes: odd } });
  expect(await decoded(imagesIn(api.requests[1])[0]).metadata()).toMatchObject({ width: 80 });
});

test("photos are scaled and turned upright, and others are sent as they are", SLOW, async () => {
  const files = {
    "wide.jpg": await photo(9000, 90),
    "side.jpg": await photo(80, 40, 6),
    "fine.jpg": await photo(80, 40),
  };
  const cwd = folder(files);
  const api = await fakeApi();
  await chat("", { ...api, args: ["-p", "Look", `@${cwd}/wide.jpg`, `@${cwd}/fine.jpg`] });
  const [wide, fine] = imagesIn(api.requests[0]);
  expect(await decoded(wide).metadata()).toMatchObject({ width: 2000, height: 20 });
  expect(fine.source.data).toBe(files["fine.jpg"].toString("base64"));

  const config = { llm: { api_base: api.url } };
  const { session } = await createAgentSession({ workspace: folder(), cwd, apiKey: KEY, config });
  onTestFinished(session.dispose);
  const data = files["side.jpg"].toString("base64");
  await session.prompt("Look", { images: [{ type: "image", mimeType: "image/jpeg", data }] });
  const turned = await decoded(imagesIn(api.requests[1])[0])
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(turned.info).toMatchObject({ width: 40, height: 80 });
  // The black half was on the left, and a quarter turn clockwise puts it on top.
  expect([turned.data[39] < 50, turned.data.at(-40) > 200]).toEqual([true, true]);
});

test(
  "in a chat, an owner reads on in the saved file, and is told of a locked one",
  SLOW,
  async () => {
    const api = await fakeApi(
      readingOn(/read (\S+) with offset (\d+)/, (path, offset) =>
        call("read", { path, offset: Number(offset) }),
      ),
    );
    const run = await chats({ api, config: SMALL_PARTS });
    await run.ask("Sum it up", { file: { name: "lease.docx", bytes: long } });
    expect(api.results()[0].text).toContain("Return both keys");
    expect(api.requests[0].tools.map(({ name }) => name)).not.toContain("read_more");
    expect(await run.ask("/outside")).toContain("from a received file");

    const told = await run.ask("And this", {
      file: { name: "a.pdf", bytes: sample("locked.pdf") },
    });
    expect(told).toMatch(/^a\.pdf was saved, but not read\. .*locked with a password/);
    await eventually(() => api.requests.length).toBe(3);
  },
);

test(
  "a plain user's long scan can be read on after a restart, with no file saved for tools",
  SLOW,
  async () => {
    const api = await fakeApi();
    const first = await chats({ api });
    await first.ask("Sum it up", {
      user: USER,
      file: { name: "a.pdf", bytes: sample("scans.pdf") },
    });
    expect(imagesIn(api.requests[0])).toHaveLength(5);
    const [, id, offset] = /read_more with id (\w+) and offset (\d+)/.exec(
      lastSent(api.requests[0]),
    );

    const readMore = (id) => call("read_more", { id, offset: Number(offset) });
    const later = await fakeApi([readMore(id), readMore("../../owner.md")]);
    await first.stop();
    const second = await chats({ api: later, workspace: first.workspace, fake: first.fake });
    await second.ask("And the rest?", { user: USER });
    const [rest, other] = later.results();
    expect(rest.text.match(/Page \d follows/g)).toEqual(["Page 6 follows", "Page 7 follows"]);
    expect(other).toMatchObject({
      failed: true,
      text: expect.stringContaining("No file has that id"),
    });
    expect(existsSync(join(first.workspace, "files/received"))).toBe(false);
  },
);

test("a photo is turned when it is read, fetched or sent in a chat", SLOW, async () => {
  const bytes = await photo(80, 40, 6);
  const { url, host } = await site(bytes, { "content-type": "image/jpeg" });
  const api = await fakeApi([call("read", { path: "a.jpg" }), call("web_fetch", { url })]);
  const config = { webread: { allow_hosts: [host] } };
  const run = await chats({ api, config, files: { "files/a.jpg": bytes } });
  await run.ask(`Compare with a.jpg and ${url}`, { file: { name: "b.jpg", bytes } });

  const images = [
    ...imagesIn(api.requests[0]),
    ...api.results().map(({ content }) => content.at(-1)),
  ];
  const sizes = await Promise.all(images.map((image) => decoded(image).metadata()));
  expect(sizes.map(({ width }) => width)).toEqual([40, 40, 40]);
});

test("in a group, the owner can read on in a plain user's file", SLOW, async () => {
  const api = await fakeApi();
  const run = await chats({ api, config: SMALL_PARTS });
  const { group } = run.fake;
  await run.ask("Hello", { group });
  await run.ask("Our lease", { group, user: USER, file: { name: "lease.docx", bytes: long } });
  await run.ask("How does it end?", { group });
  const offered = api.requests.map(({ tools }) => tools.some(({ name }) => name === "read_more"));
  expect(offered).toEqual([false, true, true]);
  expect(JSON.stringify(api.requests[2].messages)).toContain("call read_more with id");
});

test("a kept file is removed after a week", async () => {
  const workspace = folder();
  let time = Date.now();
  const kept = keptFiles({ workspace, now: () => new Date(time) });
  kept.add(Buffer.from("older"));
  time += 4 * 86_400_000;
  const newer = kept.add(Buffer.from("newer"));
  time += 4 * 86_400_000;
  await kept.pruneHourly();
  expect(readdirSync(join(workspace, ".state/long-files"))).toEqual([newer]);
});
