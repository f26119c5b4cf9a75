import { describe, expect, test } from "vitest";
import { classify } from "../src/providers/classify.ts";
import { chat } from "./support/brine.ts";
import { call, text, thinking } from "./support/fake-api.ts";
import { fakeClock, keepGoing } from "./support/keep-going.ts";
import { keysUsed, limited, withSpare } from "./support/shared/resilience.ts";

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
});

describe("a stream that breaks", () => {
  test("runs its call once", async () => {
    const write = [call("bash", { command: "echo ran >> log; cat log" })];
    const { run, api } = await keepGoing({
      replies: [{ content: write, breakAt: "message_stop", by: "drop" }, write],
    });
    await run(["go"], "--yes");
    expect(api.results().map(({ text }) => text)).toEqual(["ran\n[Exit code 0]"]);
  });
});

describe("with spare keys", () => {
  test("the first is used again after its rest", async () => {
    const { run, api, clock } = await keepGoing({ files: withSpare });
    api.script({ status: 429 }, () => {
      clock.time += 120_000;
      return "Slow.";
    });
    await run(["one", "two"]);
    expect(keysUsed(api)).toEqual(["env", "spare", "env"]);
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
