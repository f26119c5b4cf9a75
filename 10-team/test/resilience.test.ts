import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chooseLlm } from "../src/core/config.ts";
import { withoutRepeats } from "../src/features/resilience/no-repeat.ts";
import { classify } from "../src/providers/classify.ts";
import { chat, eventually, piped } from "./support/brine.ts";
import { call, fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { fakeClock, keepGoing } from "./support/keep-going.ts";

const SPARE = `${KEY}-spare`;
const limited = (seconds) => ({
  status: 429,
  type: "rate_limit_error",
  headers: { "retry-after": seconds },
});
const spares = (...profiles) => ({ "keys.json": JSON.stringify({ profiles }, null, 2) });
const withSpare = spares({ name: "backup", api_key: SPARE });
const keysUsed = (api) =>
  api.headers.map(({ authorization }) => (authorization.endsWith(SPARE) ? "spare" : "env"));
const modelsUsed = (api) => api.requests.map(({ model }) => model.split("-")[1]);

test.each([
  [{ status: 429 }, "rate_limit"],
  [{ status: 429, codes: ["rate_limit_error", "enforced_spend_limit_reached"] }, "billing"],
  [{ status: 429, codes: ["insufficient_quota"] }, "billing"],
  [{ status: 400, message: "Your credit balance is too low" }, "billing"],
  [{ status: 401, message: "rate limit" }, "auth"],
  [{ status: 404 }, "not_found"],
  [{ status: 500, message: "could not generate: prompt is too long" }, "overloaded"],
  [{ status: 529 }, "overloaded"],
  [{ codes: ["overloaded_error"] }, "overloaded"],
  [{ status: 400, message: "context_management: unknown field" }, "request"],
  [{ status: 400, codes: ["exceed_context_size_error"] }, "overflow"],
  [{ status: 413 }, "overflow"],
  [{ timedOut: true }, "timeout"],
  [{}, "connection"],
])("%j is a fault of the kind %s", (failure, reason) => {
  expect(classify({ codes: [], message: "", ...failure }).reason).toBe(reason);
});

test.each([
  [{ "retry-after": "30" }, 30_000],
  [{ "retry-after": "30", "retry-after-ms": "250" }, 250],
  [
    { "retry-after": "Thu, 02 Jan 2031 12:01:00 GMT", date: "Thu, 02 Jan 2031 12:00:00 GMT" },
    60_000,
  ],
  [{ "retry-after": "soon" }, undefined],
])("the headers %j ask for a wait of %j", (headers, wait) => {
  expect(classify({ codes: [], message: "", headers: new Headers(headers) }).retryAfterMs).toBe(
    wait,
  );
});

describe("with one key", () => {
  test("a rate limit is waited out for as long as it asks, and it says so", async () => {
    const { run, clock } = await keepGoing({ replies: [limited("30")] });
    const done = await run(["hi"], "-p");
    expect(done).toMatchObject({
      code: 0,
      stdout: "ok\n",
      stderr: "The call failed (rate_limit). Trying again in 30 s.\n",
    });
    expect(clock.waits).toEqual([30_000]);
  });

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

  test.each([500, 529, 404])(
    "a %i goes to the fallback model, for that call only",
    async (status) => {
      const replies = [[thinking(), text("Hm.")], { status }, [thinking(), text("Ah.")]];
      const config = "fallback_models: [openai/gpt-6-luna, claude-haiku-5-5]";
      const { run, api, clock } = await keepGoing({ config, replies });
      const done = await run(["one", "two", "three", "/fallback", "/stats"]);

      expect([modelsUsed(api), clock.waits]).toEqual([["sonnet", "sonnet", "haiku", "sonnet"], []]);
      expect(JSON.stringify(api.requests[2])).not.toContain("signature");
      expect(done.stderr).toContain("Trying the model claude-haiku-5-5.");
      expect(done.stdout).toMatch(
        /claude-sonnet-5-6 → claude-haiku-5-5\n.*no key.*failures +1.*fallbacks +1/s,
      );
    },
  );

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

  test("runs its call once", async () => {
    const write = [call("bash", { command: "echo ran >> log; cat log" })];
    const { run, api } = await keepGoing({
      replies: [{ content: write, breakAt: "message_stop", by: "drop" }, write],
    });
    await run(["go"], "--yes");
    expect(api.results().map(({ text }) => text)).toEqual(["ran\n[Exit code 0]"]);
  });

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

  test("the first is used again after its rest", async () => {
    const { run, api, clock } = await keepGoing({ files: withSpare });
    api.script({ status: 429 }, () => {
      clock.time += 120_000;
      return "Slow.";
    });
    await run(["one", "two"]);
    expect(keysUsed(api)).toEqual(["env", "spare", "env"]);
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
    ['{"version": 2}', "newer Brine"],
  ])("a keys.json of %j is a warning", async (content, warning) => {
    const { run } = await keepGoing({ files: { "keys.json": content } });
    expect(await run(["hi"])).toMatchObject({ code: 0, stderr: expect.stringContaining(warning) });
  });
});

test("a learner with no key can watch a rotation", async () => {
  const lines = [
    "/simulate-failure auth",
    "/simulate-failure off",
    "one",
    "/simulate-failure rate_limit",
    "two",
    "/profiles",
    "/simulate-failure nope",
  ];
  const run = await chat(lines, fakeClock());
  expect(run.stderr.match(/The call failed.*/g)).toEqual([
    "The call failed (rate_limit). Trying the key practice-2.",
  ]);
  expect(run.stdout).toMatch(/practice-1 +resting for 120 s \(rate_limit\)\npractice-2 +ready\n$/);
  expect(run.stderr).toContain("Known reasons: rate_limit");
});

test("--mode json reports a retry as events", async () => {
  const { run } = await keepGoing({ replies: [limited("1")] });
  const events = (await run([], "--mode", "json", "hi")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.filter(({ type }) => type.startsWith("auto_retry"))).toMatchObject([
    { type: "auto_retry_start", attempt: 1, maxAttempts: 3, delayMs: 1000, reason: "rate_limit" },
    { type: "auto_retry_end", success: true, attempt: 1 },
  ]);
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
