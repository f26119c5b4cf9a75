// The rarer and longer cases of WeChat. The main paths are in wechat.test.ts.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { proxyContract } from "../../../../test/support/behind-proxy.ts";
import { eventually, terminal } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { manualClock, server } from "../../../../test/support/server.ts";
import { png, useTool } from "../../../../test/support/tools.ts";
import { NAME } from "../../../lib/name.ts";
import { wechatText } from "../format.ts";
import wechat from "../index.ts";
import { BOT, fakeWechat, TOKEN } from "./fake-wechat.ts";
import { confirmed, FILE, listening } from "./wechat-helpers.ts";

const saved = (workspace) => readFileSync(join(workspace, FILE), "utf8");

describe("the login", () => {
  test("follows a redirect, asks for digits, and replaces a code that is spent", async () => {
    const fake = await fakeWechat();
    const { host } = new URL(fake.otherRoot);
    const before = ["expired", "need_verifycode", "verify_code_blocked", "wait"];
    const after = ["need_verifycode", "need_verifycode", "scaned"];
    fake.statuses.push(
      ...before.map((status) => ({ status })),
      { ret: -1 },
      { status: "scaned_but_redirect", redirect_host: host },
      ...after.map((status) => ({ status })),
      confirmed(fake),
    );
    const asked = [];
    const ask = async (question) => ` ${asked.push(question)} `;
    await using run = await listening(fake, { files: {}, scan: true, ask });
    await run.clock.eventually(fake.connected).toBe(true);

    const polls = fake.callsTo("get_qrcode_status");
    expect(polls.map(({ query }) => query.verify_code ?? "-").join("")).toBe("--1----23-");
    expect(polls.findIndex(({ headers }) => headers.host === host)).toBe(6);
    expect(new Set(polls.map(({ query }) => query.qrcode)).size).toBe(3);
    expect(asked.map((question) => question.includes("wrong"))).toEqual([false, false, true]);
    expect(run.owners).toEqual([`wechat:${fake.users[0]}`]);
  });

  test("is not asked for again when an edit of the config reopens the channel", async () => {
    const fake = await fakeWechat();
    fake.statuses.push(confirmed(fake));
    const config = { channels: { wechat: fake.settings } };
    const run = await server({ config, args: ["--scan"] });
    await run.clock.eventually(fake.connected, 200).toBe(true);
    fake.settings.channel_version = "3.0.0";
    put(run.workspace, { "config.user.yaml": JSON.stringify(config) });
    const version = () => fake.callsTo("getupdates").at(-1).body.base_info.channel_version;
    await run.clock.eventually(version).toBe("3.0.0");
    expect(fake.callsTo("get_bot_qrcode")).toHaveLength(1);
  });

  test("takes the digits from the server's terminal", async () => {
    const [fake, { env }, clock] = [await fakeWechat(), await fakeApi(), manualClock()];
    fake.statuses.push({ status: "need_verifycode" }, confirmed(fake));
    const config = JSON.stringify({ channels: { wechat: fake.settings } });
    const workspace = folder({ "config.user.yaml": config });
    const args = ["server", "--scan"];
    const run = await terminal({ ...clock, workspace, env, args, first: /digits|>/ });
    run.press("4711\r");
    await clock.eventually(fake.connected, 200).toBe(true);
    expect(fake.callsTo("get_qrcode_status").at(-1).query.verify_code).toBe("4711");
  });

  test.each([
    [["expired", "expired", "expired"], "used up its 3 QR codes"],
    [["need_verifycode"], "typed at a terminal"],
    [["binded_redirect"], "another installation"],
    [["confirmed"], "without a bot"],
    [[], "not confirmed in time"],
  ])("after %j, says why it failed, and keeps any earlier one", async (statuses, why) => {
    const fake = await fakeWechat();
    const step = statuses.length > 0 ? 100 : 200_000;
    fake.statuses.push(...statuses.map((status) => ({ status })));
    await using first = await listening(fake, { files: {}, scan: true });
    await first.clock.eventually(() => first.error, step).toContain(why);

    fake.statuses.push(...statuses.map((status) => ({ status })));
    await using second = await listening(fake, { scan: true });
    await second.clock.eventually(fake.connected, step).toBe(true);
    expect(fake.callsTo("get_bot_qrcode").at(-1).body).toEqual({ local_token_list: [TOKEN] });
    expect(saved(second.workspace)).toBe(fake.files[FILE]);
  });

  test("has its token hidden from the model", async () => {
    const login = readFileSync(join(FIXTURES, "wechat-v1.json"));
    const options = { workspace: folder({ [FILE]: login }), files: { copy: login } };
    expect((await useTool(call("read", { path: "copy" }), options)).text).toContain('"[secret]"');
  });

  test.each([
    [`{"version": 2, "token": "${TOKEN}"}`, `newer ${NAME}`],
    [`{"version": 1, "token": "${TOKEN}`, "is damaged"],
  ])("in %s is refused untouched, even by a scan", async (text, why) => {
    const fake = await fakeWechat();
    await using run = await listening(fake, { files: { [FILE]: text }, scan: true });
    await eventually(() => run.error).toContain(why);
    expect(run.error).not.toContain(TOKEN);
    expect([saved(run.workspace), fake.calls]).toEqual([text, []]);
  });

  test.each(["ret", "errcode"])("is kept when -14 comes in %s", async (field) => {
    const fake = await fakeWechat();
    fake.intercept = (name) => (name === "getupdates" ? { [field]: -14 } : undefined);
    await using run = await listening(fake);
    await eventually(() => run.error).toContain("--scan");
    expect(saved(run.workspace)).toBe(fake.files[FILE]);
  });

  test("configures the channel by being asked for or saved, with the same settings", () => {
    const settings = (files, scan) =>
      wechat.channel.resolve(undefined, { options: { workspace: folder(files), scan } });
    expect(settings({})).toBeUndefined();
    expect(settings({}, true)).toMatchObject({ enabled: true });
    expect(settings({ [FILE]: "" })).toEqual(settings({}, true));
  });
});

test("the cursor stays where it was until the whole batch is stored", async () => {
  const fake = await fakeWechat();
  const state = new Map();
  fake.hear({ text: "One" });
  fake.hear({ text: "Two" });
  async function receive({ text }) {
    if (text === "Two") throw new Error("The disk is full.");
  }
  await using first = await listening(fake, { state, receive });
  await eventually(() => first.error).toContain("The disk is full.");
  await using second = await listening(fake, { state });
  await eventually(() => second.heard.map(({ id }) => id)).toEqual([
    `${BOT}/9223372036854775809`,
    `${BOT}/9223372036854775810`,
  ]);
});

test("an empty poll is followed by a pause, and one that times out is no failure", async () => {
  const fake = await fakeWechat();
  const times = [];
  await using run = await listening(fake);
  fake.intercept = (name) => {
    if (name !== "getupdates") return undefined;
    const count = times.push(run.clock.now().getTime());
    return count === 1 ? { get_updates_buf: "", longpolling_timeout_ms: 50 } : undefined;
  };
  const start = run.clock.now().getTime();
  await run.clock.eventually(() => times.length, 100).toBe(3);
  expect(times[1] - start).toBeGreaterThanOrEqual(1000);
  expect(run.error).toBeUndefined();
});

test("on -2 the rest of a reply is held, through a restart, until the chat writes again", async () => {
  const fake = await fakeWechat();
  const run = await serveOn(fake);
  const parts = [..."abcdefghijkl"].map((letter) => letter.repeat(3000));
  const start = run.clock.now();
  run.api.script(parts.join("\n\n"));
  fake.hear({ text: "Go" });
  await run.clock.eventually(() => run.stderr, 500).toContain("until that chat writes again");
  expect(fake.texts()).toEqual(parts.slice(0, 10));
  expect(run.clock.now() - start).toBeGreaterThanOrEqual(10_000);
  await run.stop();

  await serveOn(fake, { workspace: run.workspace, api: run.api, clock: run.clock });
  fake.hear({ text: "And?" });
  await run.clock.eventually(fake.texts, 500).toEqual([...parts, "ok"]);
  const ids = fake.callsTo("sendmessage").map(({ body }) => body.msg.client_id);
  expect([ids.length, new Set(ids).size]).toEqual([14, 13]);
});

test("a reply that is held for a week is set aside", async () => {
  const fake = await fakeWechat();
  const run = await serveOn(fake);
  fake.intercept = (name) => (name === "sendmessage" ? { ret: -2 } : undefined);
  fake.hear({ text: "Go" });
  await run.clock.eventually(() => run.stderr, 500).toContain("until that chat writes again");
  const [start, day] = [run.clock.now(), 86_400_000];
  await run.clock.eventually(() => run.stderr, day / 2).toContain("could not be delivered");
  expect(run.clock.now() - start).toBeGreaterThanOrEqual(7 * day);
});

test("a reply is not held if the chat wrote while it was being refused", async () => {
  const fake = await fakeWechat();
  await using run = await listening(fake);
  await eventually(fake.connected).toBe(true);
  fake.intercept = async (name) => {
    if (name !== "sendmessage") return;
    fake.hear({ text: "Hello?" });
    await eventually(() => run.heard).toHaveLength(1);
  };
  const sending = run.channel.send({ chat: fake.users[0] }, "Hi", "1");
  await expect(sending).rejects.toMatchObject({ waitMs: 1000 });
});

test("after a restart it can write first, and a quote by id finds what it wrote", async () => {
  const fake = await fakeWechat();
  const state = new Map();
  fake.hear({ text: "Remind me" });
  {
    await using first = await listening(fake, { state });
    await eventually(() => [first.heard.length, fake.connected()]).toEqual([1, true]);
  }
  await eventually(fake.connected).toBe(false);
  await using run = await listening(fake, { state });
  await eventually(fake.connected).toBe(true);
  await run.channel.send({ chat: fake.users[0] }, "Buy dill.", "1");
  fake.hear({ items: [{ text_item: { text: "Why?" }, ref_msg: { svr_id: fake.sent[0].id } }] });
  await eventually(() => run.heard).toMatchObject([{ text: "Why?", quote: "Buy dill." }]);
});

test("images come with a key in any of its forms", async () => {
  const fake = await fakeWechat();
  const dot = png(2, 2);
  const run = await serveOn(fake);
  const [raw, hex, plain] = [fake.store(dot), fake.store(dot), fake.store(dot, null)];
  const images = [
    { media: { ...raw.media, aes_key: raw.key.toString("base64") } },
    { media: { full_url: hex.url, aes_key: btoa("not it") }, aeskey: hex.key.toString("hex") },
    { media: plain.media },
  ];
  fake.hear({ items: images.map((image_item) => ({ type: 2, image_item })) });
  await run.clock.eventually(() => fake.sent, 200).toMatchObject([{ text: "ok" }]);
  const blocks = run.api.requests[0].messages.at(-1).content;
  expect(blocks.filter(({ type }) => type === "image")).toHaveLength(3);
});

test("an image goes out as an image", async () => {
  const fake = await fakeWechat();
  fake.hear({ text: "Show me" });
  await using run = await listening(fake);
  await eventually(run.texts).toHaveLength(1);
  await run.channel.sendFile({ chat: run.chat }, { name: "dot.png", bytes: png(2, 2) }, "1");
  expect(fake.sent).toMatchObject([{ image: true }]);
});

test("only the Markdown that WeChat does not draw is taken out, and never from code", () => {
  const code = "`*值*`\n```\n##### vec![a] *值*\n```";
  expect(wechatText(`##### Small\n![a](b) *值* **值** *a* 2 * 值 * 3 ${code}`)).toBe(
    `Small\n[a](b) 值 **值** *a* 2 * 值 * 3 ${code}`,
  );
});

proxyContract(fakeWechat);
