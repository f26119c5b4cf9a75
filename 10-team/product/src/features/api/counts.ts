// The counters and histograms behind /metrics. A histogram is a counter for each bucket, so a gateway
// can add a worker's counts to its own.

import type { AgentEvent } from "../../../../src/core/events.ts";
import { modelNameOf, type Operation, TOKEN_KINDS } from "../../core/operations.ts";
import { kindOf } from "../../core/origins.ts";

const BUCKETS_SECONDS = [0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 120, 300, 900];
/** The most tools, and the most models, that get series of their own. The rest share "other". */
const MOST_NAMES = 100;

export type Counts = ReturnType<typeof counting>;

export function counting() {
  /** By `name{labels}`. */
  const counters = new Map([['brine_turns_total{outcome="ok"}', 0]]);
  const buckets = new Map<string, [number, string][]>();
  const [toolLabel, modelLabel] = [boundedLabel("tool"), boundedLabel("model")];

  function add(series: string, amount = 1): void {
    counters.set(series, (counters.get(series) ?? 0) + amount);
  }

  /** Each bucket's upper bound and series. They are kept, as building them is most of the work. */
  function bucketsOf(name: string, label: string): [number, string][] {
    const known = buckets.get(name + label);
    if (known) return known;
    const seriesOf = (bound: number | string) => `${name}_bucket{${label},le="${bound}"}`;
    const made = BUCKETS_SECONDS.map((bound): [number, string] => [bound, seriesOf(bound)]);
    made.push([Number.POSITIVE_INFINITY, seriesOf("+Inf")]);
    buckets.set(name + label, made);
    return made;
  }

  function addDuration(name: string, label: string, { ms }: Operation): void {
    const seconds = ms / 1000;
    for (const [bound, series] of bucketsOf(name, label)) add(series, Number(seconds <= bound));
    add(`${name}_sum{${label}}`, seconds);
    add(`${name}_count{${label}}`);
  }

  function countTurn(turn: Operation<"turn">): void {
    const isOk = turn.outcome === "ok" || turn.outcome === "waiting";
    add(`brine_turns_total{outcome="${isOk ? "ok" : "failed"}"}`);
    const kind = turn.from ? kindOf(turn.from) : "person";
    addDuration("brine_turn_duration_seconds", `kind="${kind}"`, turn);
  }

  function countModelCall(call: Operation<"model">): void {
    const model = modelLabel(modelNameOf(call.request.llm));
    for (const kind of TOKEN_KINDS) add(`brine_tokens_total{kind="${kind}"}`, call.spent[kind]);
    addDuration("brine_model_call_duration_seconds", model, call);
    if (call.outcome === "failed")
      add(`brine_model_errors_total{${model},reason="${call.reason}"}`);
  }

  function countToolCall(call: Operation<"tool">): void {
    const { outcome } = call;
    // A call that waits for approval is counted when it runs.
    if (outcome === "waiting") return;
    const tool = toolLabel(call.tool ?? "unknown");
    add(`brine_tool_calls_total{outcome="${outcome === "ok" ? "ok" : "failed"}"}`);
    if (outcome === "ok" || outcome === "failed") {
      addDuration("brine_tool_call_duration_seconds", tool, call);
      // A series that starts at 0 lets `rate` see its first error.
      add(`brine_tool_errors_total{${tool},reason="failed"}`, Number(outcome === "failed"));
    } else if (outcome === "refused") {
      add(`brine_tool_errors_total{${tool},reason="refused"}`);
    }
  }

  function operationEnded(operation: Operation): void {
    if (operation.type === "turn") countTurn(operation);
    else if (operation.type === "model") countModelCall(operation);
    else if (operation.type === "tool") countToolCall(operation);
  }

  function observe(event: AgentEvent): void {
    if (event.type === "auto_retry_start")
      add(`brine_model_retries_total{reason="${event.reason}"}`);
  }

  return { counters, add, observe, operationEnded };
}

/** Returns a function that gives `key="value"`. */
function boundedLabel(key: string) {
  const labels = new Map<string, string>();
  return (value: string): string => {
    if (!labels.has(value) && labels.size < MOST_NAMES) {
      labels.set(value, `${key}="${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`);
    }
    return labels.get(value) ?? `${key}="other"`;
  };
}
