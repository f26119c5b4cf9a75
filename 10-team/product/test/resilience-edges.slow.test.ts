// The rarer and longer cases of retries and spare keys. The main paths are in resilience.test.ts.

import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withoutRepeats } from "../src/base/resilience/no-repeat.ts";
import { chooseLlm } from "../src/config/config.ts";
import { NAME } from "../src/lib/name.ts";
import { chat, eventually, piped } from "./support/brine.ts";
import { call, fakeApi, KEY, text } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { fakeClock, keepGoing } from "./support/keep-going.ts";
import { keysUsed, limited, SPARE, spares, withSpare } from "./support/shared/resilience.ts";

describe("with one key", () => {
  test("waits grow until it gives up with the reason, and the next message is not locked out", async () => {
    const { run, clock, api } = await keepGoing({
      replies: Array(4).fill({ status: 429, message: "Slow down" }),
    });
    const done = await run(["one", "two"]);

    expect(done).toMatchObject({
      code: 1,
      stdout: "pickle> ok\n",
      stderr: expect.stringContaining("Slow down"),
    });
    expect(clock.waits.map((wait, at) => Math.ceil(wait / (2000 * 2 ** at)))).toEqual([1, 1, 1]);
    for (const [at, wait] of clock.waits.entries())
      expect(wait).toBeGreaterThanOrEqual(1500 * 2 ** at);
    expect(api.requests).toHaveLength(5);
  });

  test.each([
    ["a wrong key", "", { status: 401 }],
    ["an empty account", "", { status: 402 }],
    ["a missing model", "", { status: 404 }],
    ["a bad request", "fallback_models: claude-haiku-5-5", { status: 400 }],
    ["a wait of an hour", "", limited("3600")],
    ["retries off", "retry: {enabled: false}\nfallback_models: claude-haiku-5-5", { status: 529 }],
    ["no retries left", "retry: {max_retries: 0}", { status: 529 }],
  ])("%s fails at once", async (_, config, reply) => {
    const { run, api } = await keepGoing({ config, replies: [reply] });
    expect([(await run(["hi"])).code, api.requests.length]).toEqual([1, 1]);
  });

  test("Ctrl-C ends a real wait", async () => {
    const api = await fakeApi(limited("200"));
    const sleep = (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal });
    const run = piped({ ...api, sleep });
    run.stdin.end("hi\n");
    await eventually(() => run.stderr).toContain("in 200 s");
    run.host.emit("SIGINT");
    expect([await run.exit, api.requests.length]).toEqual([0, 1]);
  });

  test("a summary is retried like any other call", async () => {
    const { run } = await keepGoing({ summaries: [{ status: 529 }] });
    const { stderr } = await run([...Array(6).fill("word ".repeat(99)), "/compact"]);
    expect(stderr).toMatch(/overloaded.*Compacted from/s);
  });
});

describe("a stream that breaks", () => {
  const half = (by) => ({
    content: [text("The fern needs wat")],
    breakAt: "content_block_stop",
    by,
  });

  test.each(["drop", "end", "error"])(
    "by %s is retried, and no text is shown or kept twice",
    async (by) => {
      const { run, api } = await keepGoing({ replies: [half(by), "The fern needs water."] });
      const { stdout } = await run(["one", "two"]);
      expect(stdout).toBe("pickle> The fern needs wat\ner.\npickle> ok\n");
      expect(api.said()[1]).toBe("assistant: The fern needs water.");
    },
  );

  test("always ends by showing the whole of what is new in the last attempt", async () => {
    const pieces = fc.array(fc.constantFrom("a", "b", " ", "a b"), { maxLength: 6 });
    const property = fc.property(pieces, pieces, (first, second) => {
      let shown = "";
      const nextAttempt = withoutRepeats(({ delta }) => {
        shown += delta;
      });
      for (const attempt of [first, second]) {
        shown = "";
        const onDelta = nextAttempt();
        for (const delta of attempt) onDelta({ type: "text_delta", delta });
      }
      const [before, whole] = [first.join(""), second.join("")];
      const skipped = whole.slice(0, whole.length - shown.length);
      expect([skipped + shown, before.startsWith(skipped)]).toEqual([whole, true]);
      if (whole.startsWith(before)) expect(skipped).toBe(before);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("with spare keys", () => {
  test.each([
    [{ status: 429 }, "120 s (rate_limit)"],
    [limited("30"), "30 s (rate_limit)"],
    [{ status: 401 }, "300 s (auth)"],
    [{ status: 402 }, "300 s (billing)"],
    [{ status: 504 }, "60 s (timeout)"],
  ])("%j moves to the next, and rests the first", async (reply, rest) => {
    const { run, api, clock } = await keepGoing({ files: withSpare, replies: [reply] });
    const done = await run(["one", "two", "/cooldowns"]);

    expect([keysUsed(api), clock.waits]).toEqual([["env", "spare", "spare"], []]);
    expect(done.stderr).toContain("Trying the key backup.");
    expect(done.stdout).toContain(`env  resting for ${rest}\n`);
  });

  test("an overloaded model does not use them up, and two limits wait for the shorter", async () => {
    const replies = [{ status: 529 }, limited("40"), limited("10")];
    const { run, api, clock } = await keepGoing({ files: withSpare, replies });
    await run(["hi"]);
    expect([keysUsed(api), clock.waits.at(-1)]).toEqual([["env", "env", "spare", "spare"], 10_000]);
  });

  test.each(SAVED)(
    "keys.json saved %s is enough alone, and no key is ever shown",
    async (_, save) => {
      const api = await fakeApi([call("read", { path: "copy" })]);
      const profiles = [{ api_key: "" }, { api_key: SPARE, base_url: api.url }, { api_key: SPARE }];
      const workspace = folder({
        "mine.json": save(spares(...profiles)["keys.json"]),
        "files/copy": SPARE,
      });
      const run = await chat(["hi", "/profiles"], {
        workspace,
        env: { KEYS_FILE_PATH: "mine.json" },
      });

      expect(run).toMatchObject({
        stderr: "",
        stdout: expect.stringMatching(/ok\nprofile-2 +ready\n$/),
      });
      expect(api.results()[0].text).toBe("[secret]");
    },
  );

  test.each([[[{ "API-Key": SPARE }]], [[SPARE]]])("keys.json may be a bare list", async (list) => {
    const files = { "keys.json": `// Mine\n${JSON.stringify(list)}` };
    const { api, run } = await keepGoing({ files, replies: [limited("30")] });
    await run(["hi"]);
    expect(keysUsed(api)).toEqual(["env", "spare"]);
  });

  test("a KEYS_FILE_PATH that leads nowhere is a warning", async () => {
    const run = await chat([], { env: { KEYS_FILE_PATH: "kyes.json" } });
    expect(run.stderr).toContain("kyes.json does not exist");
  });

  test("after a wait, a resting key is still at the back of the line", async () => {
    const { api, run } = await keepGoing({
      files: withSpare,
      replies: [limited("30"), "ok", { status: 529 }],
    });
    await run(["one", "two"]);
    expect(keysUsed(api)).toEqual(["env", "spare", "spare", "spare"]);
  });

  test("a spare is not sent to an address from the folder where the command was typed", async () => {
    const api = await fakeApi(limited("1"));
    const cwd = folder({ ".env": `ANTHROPIC_API_KEY=${KEY}\nANTHROPIC_BASE_URL=${api.url}` });
    const env = { INIT_CWD: cwd, npm_lifecycle_event: "chat" };
    await chat(["hi"], { ...fakeClock(), env, workspace: folder(withSpare) });
    expect(keysUsed(api)).toEqual(["env", "env"]);
  });

  test.each([
    ['{"profiles": [{"api_key": "a"', "not valid JSON"],
    ['{"version": 2}', `newer ${NAME}`],
  ])("a keys.json of %j is a warning", async (content, warning) => {
    const { run } = await keepGoing({ files: { "keys.json": content } });
    expect(await run(["hi"])).toMatchObject({ code: 0, stderr: expect.stringContaining(warning) });
  });
});

test.each([
  [{ model: "openrouter/auto" }, "openrouter", "openrouter/auto"],
  [{ provider: "openrouter", model: "openai/gpt-6-luna" }, "openrouter", "openai/gpt-6-luna"],
  [{ provider: "zai", model: "zai/glm-5" }, "zai", "glm-5"],
  [{ api_base: "http://a", model: "anthropic/claude" }, "anthropic", "anthropic/claude"],
])("the settings %j mean %s and %s", (layer, wanted, model) => {
  expect(chooseLlm({}, [layer], {})).toMatchObject({ wanted, model });
});

test("a Claude model named after another provider's is Anthropic's, with its own window", async () => {
  const config = "llm: {provider: openai, model: gpt-6-luna, context_window: 4096}";
  const { run, api } = await keepGoing({ config });
  const { stdout } = await run(["/model claude-opus-5-6", "hi", "/context"]);
  expect([api.requests[0].model, stdout]).toEqual([
    "claude-opus-5-6",
    expect.stringContaining("1,000,000"),
  ]);
});
