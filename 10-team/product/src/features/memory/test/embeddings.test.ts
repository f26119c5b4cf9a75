// Search by meaning, through `memory.embeddings`.
import { expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { fakeProxy } from "../../../../test/support/fake-proxy.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { keyOf } from "../embeddings/client.ts";
import { SignTable, signsOf } from "../embeddings/similarity.ts";
import { EMBEDDINGS_KEY, fakeEmbeddings } from "./fake-embeddings.ts";
import { lastRequest } from "./memory-helpers.ts";

const DAY = "memories/daily-notes/2030-01-01.md";
const LOCKERS = Array.from({ length: 70 }, (_, at) => `- Locker w${at} is full.\n`).join("");
const NOTES = `- Reacted to peanuts.\n${LOCKERS}- Saw a heron.\n`;

async function withVectors(fake, { notes = NOTES, config = {}, env, settings } = {}) {
  const memory = { learn: false, embeddings: { ...fake.settings, ...settings } };
  const run = await timedChats({ files: { [DAY]: notes }, config: { memory, ...config }, env });
  const status = () => run.ask("/memory");
  const filled = (total) =>
    run.clock.eventually(status).toMatch(new RegExp(`${total} of ${total} passages\n`));
  const best = async (query) =>
    (await run.ask(`/recall ${query}`)).replace("```\n", "").split("\n")[0];
  return Object.assign(run, { status, filled, best });
}

test("a note is found by meaning or by words, in its own scope, and each text is sent once for a model", async () => {
  const fake = await fakeEmbeddings();
  const run = await withVectors(fake, {
    config: { prices: { "embed-1": { input: 1000, output: 0 } } },
  });
  await run.filled(72);
  expect(fake.requests.map(({ input }) => input.length)).toEqual([32, 32, 8]);
  expect(await run.ask("/usage")).toMatch(/Today.*\$0\.3.*Budget/s);
  await run.ask("Is satay safe for me?");
  expect(lastRequest(run)).toContain("Reacted to peanuts");
  expect(await run.ask("/recall w7 bird")).toMatch(/(?=.*heron)(?=.*w7 )/s);
  expect(await run.ask("/recall satay", { user: USER })).toBe("Nothing matches.");

  fake.embedded.length = 0;
  put(run.workspace, {
    [DAY]: `${LOCKERS}- Saw a heron.\n- Key: ${EMBEDDINGS_KEY}\n- Ate peanut soup.\n`,
  });
  const again = await run.restart();
  await again.clock.eventually(() => again.ask("/memory")).toContain("73 of 73");
  expect(fake.embedded).toEqual(["Ate peanut soup.", "Key: [secret]"]);
  expect(await again.ask("/recall satay")).toMatch(/^```\n- Ate peanut soup(?!.*Reacted)/s);

  const memory = { embeddings: { ...fake.settings, model: "embed-2" } };
  const channels = { test: run.fake.settings };
  put(run.workspace, { "config.user.yaml": JSON.stringify({ channels, memory }) });
  await again.ask("/reload");
  await again.ask("Hello");
  const sent = () =>
    fake.requests.filter(({ model }) => model === "embed-2").flatMap(({ input }) => input);
  await eventually(sent).toHaveLength(73);
});

test("when it is slow one turn waits, when it is down none does, the owner is told, and it comes back", async () => {
  const fake = await fakeEmbeddings();
  const run = await withVectors(fake);
  await run.filled(72);
  const { promise, resolve } = Promise.withResolvers();
  Object.assign(fake, { held: promise, requests: [] });
  const first = run.ask("Was there a heron?");
  await eventually(() => fake.requests).toHaveLength(1);
  run.clock.advance(1500);
  await first;
  expect(lastRequest(run)).toContain("Saw a heron");
  // The clock stands still, so this would never be answered if it waited.
  expect(await run.best("peanuts")).toContain("peanuts");
  expect(await run.status()).toContain("Not working just now. It took over 1.5 seconds");
  expect(await run.ask("/memory", { user: USER })).toMatch(/Not working just now\.\n/);

  fake.status = 503;
  resolve();
  const told = () => run.fake.texts("11").filter((text) => text.includes("by words alone"));
  await run.clock.eventually(told, 60_000).toHaveLength(1);
  fake.status = undefined;
  await run.clock.eventually(run.status, 300_000).not.toContain("Not working");
  expect(await run.best("satay")).toContain("peanuts");
});

test("a small server's limits are found, and a change in the size of its vectors is followed", async () => {
  const fake = Object.assign(await fakeEmbeddings(), { most: { texts: 10, tokens: 100 } });
  const run = await withVectors(fake, { notes: `${LOCKERS}- A heron ${"flew on ".repeat(200)}\n` });
  await run.filled(71);
  expect(await run.best("bird")).toContain("heron");
  fake.size = 40;
  expect(await run.best("bird")).toBe("Nothing matches.");
  await run.filled(71);
  expect(await run.best("bird")).toContain("heron");
});

test("a refused key is not shown, and neither it nor a note follows a redirect", async () => {
  const [fake, other] = [await fakeEmbeddings(), await fakeEmbeddings()];
  const run = await withVectors(fake, { settings: { api_key: "wrongkey" } });
  await run.clock
    .eventually(run.status)
    .toContain("401: Incorrect API key provided: Bearer [secret]");
  fake.location = `${other.settings.api_base}/embeddings`;
  await run.clock.eventually(run.status).toContain("a redirect");
  expect([other.requests, run.stderr.includes("wrongkey")]).toEqual([[], false]);

  const env = { OPENAI_API_KEY: "sk-own" };
  const bases = [
    "https://api.openai.com/v1",
    "https://api.openai.com.test/v1",
    "http://api.openai.com/v1",
  ];
  expect(bases.map((api_base) => keyOf({ api_base }, env))).toEqual([
    "sk-own",
    undefined,
    undefined,
  ]);
});

test("it goes through the proxy, and stops when the budget is spent", async () => {
  const [fake, proxy] = [await fakeEmbeddings(), await fakeProxy()];
  const run = await withVectors(fake, {
    settings: { api_base: fake.settings.api_base.replace("127.0.0.1", "vectors.test") },
    env: { HTTP_PROXY: proxy.url },
    config: { budget: { daily_tokens: 100 } },
  });
  await run.clock.eventually(run.status).toMatch(/32 of 72 passages.*budget is spent/);
  expect([proxy.hosts, await run.best("heron"), fake.requests.length]).toEqual([
    ["vectors.test"],
    expect.stringContaining("heron"),
    1,
  ]);
});

test("doctor calls it only with --live", async () => {
  const fake = await fakeEmbeddings();
  async function doctor(settings, ...flags) {
    const memory = { embeddings: { ...fake.settings, ...settings } };
    const workspace = folder({ "config.user.yaml": JSON.stringify({ memory }) });
    return (await chat([], { workspace, args: ["doctor", ...flags] })).stdout;
  }
  expect([await doctor({}), fake.requests]).toEqual([expect.stringMatching(/ok +embeddings/), []]);
  expect(await doctor({}, "--live")).toContain("embed-1 gave 48 dimensions");
  expect(await doctor({ model: "nope" }, "--live")).toMatch(/FAULT +embeddings .*404.*nope/);
});

test("the shortlist is the vectors that share most signs with the query", () => {
  // The nth vector differs from the query in its first n values.
  const differing = (count) => Array.from({ length: 70 }, (_, at) => (at < count ? -1 : 1));
  const table = new SignTable(70);
  for (let row = 0; row < 70; row++)
    table.add((row * 33) % 70, signsOf(differing((row * 33) % 70)));
  const nearest = (count, most) =>
    table.nearest(signsOf(differing(count)), most).sort((a, b) => a - b);
  expect([nearest(0, 3), nearest(64, 5)]).toEqual([
    [0, 1, 2],
    [62, 63, 64, 65, 66],
  ]);
});
