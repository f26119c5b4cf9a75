import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { counting } from "../counts.ts";
import { apiServer } from "./http.ts";

test("metrics give latency, and errors by tool and model, and no made-up name", async () => {
  const run = await apiServer();
  const calls = [call("ls"), call("read", { path: "none" }), call("bash", { command: "true" })];
  run.api.script([...calls, call("made_up"), call('also"\nmade_up')], "Done.", { status: 529 });
  await run.say("One");
  await run.say("Two");
  const { text } = await run.http("GET /metrics");
  const model = `model="${run.api.requests[0].model}"`;
  const lines = text.trimEnd().split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      'brine_turns_total{outcome="ok"} 1',
      'brine_turns_total{outcome="failed"} 1',
      'brine_tool_calls_total{outcome="failed"} 4',
      "# TYPE brine_turn_duration_seconds histogram",
      'brine_turn_duration_seconds_count{kind="person"} 2',
      `brine_model_call_duration_seconds_bucket{${model},le="+Inf"} 3`,
      `brine_model_errors_total{${model},reason="overloaded"} 1`,
      'brine_tool_call_duration_seconds_count{tool="ls"} 1',
      'brine_tool_errors_total{tool="ls",reason="failed"} 0',
      'brine_tool_errors_total{tool="read",reason="failed"} 1',
      'brine_tool_errors_total{tool="bash",reason="refused"} 1',
      'brine_tool_errors_total{tool="unknown",reason="failed"} 2',
    ]),
  );
  expect(text).not.toContain("made_up");
  const valid = /^(# (HELP \w+ .+|TYPE \w+ \w+)|\w+(\{(\w+="[^"]+",?)+\})? [\d.e-]+)$/;
  expect(lines.filter((line) => !valid.test(line))).toEqual([]);
});

test("a call that waits for approval is counted once, and a stopped request's tokens count", () => {
  const { counters, operationEnded } = counting();
  for (const outcome of ["waiting", "ok"])
    operationEnded({ type: "tool", tool: "a", ms: 1, outcome });
  const spent = { input: 7, output: 0, cacheRead: 0, cacheWrite: 0 };
  operationEnded({ type: "model", request: { llm: { model: "m" } }, outcome: "stopped", spent });
  const calls = [...counters].filter(([series]) => series.startsWith("brine_tool_calls_total"));
  expect(calls).toEqual([['brine_tool_calls_total{outcome="ok"}', 1]]);
  expect(counters.get('brine_tokens_total{kind="input"}')).toBe(7);
});

test("buckets are cumulative, labels are escaped, and names past the hundredth share a series", () => {
  const { counters, operationEnded } = counting();
  const ended = (tool, ms) => operationEnded({ type: "tool", tool, ms, outcome: "ok" });
  for (const ms of [1000, 1001]) ended('a"\\\n', ms);
  for (let number = 0; number < 300; number++) ended(`tool${number}`, 1);

  const of = (suffix, labels) =>
    counters.get(`brine_tool_call_duration_seconds_${suffix}{${labels}}`);
  const tool = String.raw`tool="a\"\\\n"`;
  const buckets = ["0.25", "1", "2.5", "+Inf"].map((le) => of("bucket", `${tool},le="${le}"`));
  expect(buckets).toEqual([0, 1, 2, 2]);
  expect(of("sum", tool)).toBeCloseTo(2.001, 6);
  expect([of("count", 'tool="tool98"'), of("count", 'tool="other"')]).toEqual([1, 201]);
});
