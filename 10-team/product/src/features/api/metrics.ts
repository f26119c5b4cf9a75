// /health, and /metrics in Prometheus's text format.
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Queue } from "../../../../src/core/queue.ts";
import type { Routes } from "../../http/routes.ts";

export type Counts = ReturnType<typeof counting>;

export function counting() {
  /** By name, and then by labels. No label comes from a user or a model, so there are only a few. */
  const counters = new Map<string, Map<string, number>>([
    ["brine_turns_total", new Map([['outcome="ok"', 0]])],
  ]);

  function add(name: string, labels: string, amount = 1): void {
    const series = counters.get(name) ?? new Map<string, number>();
    counters.set(name, series.set(labels, (series.get(labels) ?? 0) + amount));
  }

  function observe(event: AgentEvent): void {
    if (event.type === "agent_end") {
      const last = event.messages.at(-1);
      const isOk = last?.role === "assistant" && last.stopReason === "end_turn";
      add("brine_turns_total", `outcome="${isOk ? "ok" : "failed"}"`);
    } else if (event.type === "tool_execution_end") {
      add("brine_tool_calls_total", `outcome="${event.isError ? "failed" : "ok"}"`);
    } else if (event.type === "turn_end") {
      for (const [kind, tokens] of Object.entries(event.message.usage ?? {})) {
        add("brine_tokens_total", `kind="${kind}"`, tokens);
      }
    } else if (event.type === "auto_retry_start") {
      add("brine_model_retries_total", `reason="${event.reason}"`);
    }
  }

  return { counters, add, observe };
}

export function statusRoutes(counts: Counts, queues: Record<string, Queue<unknown>>): Routes {
  return (api, { health }) => {
    const about = (summary: string) => ({ tags: ["server"], summary });
    api.addHook("onResponse", async (_request, { statusCode }) => {
      counts.add("brine_http_requests_total", `status="${statusCode}"`);
    });

    // Anyone may ask, so it says how each channel is, and never why.
    const schema = { ...about("Whether every channel is up"), security: [] };
    api.get("/health", { config: { open: true }, schema }, () => {
      const states = [...health()].map(([name, { state }]) => [name, state]);
      const status = states.every(([, state]) => state === "up") ? "ok" : "degraded";
      return { status, channels: Object.fromEntries(states) };
    });

    api.get("/metrics", { schema: about("Metrics, for Prometheus") }, async (_request, reply) => {
      const waiting: Series = [];
      for (const [name, queue] of Object.entries(queues)) {
        waiting.push([`queue="${name}"`, (await queue.waiting()).length]);
      }
      const up: Series = [...health()].map(([name, { state }]) => [
        `channel="${name}"`,
        Number(state === "up"),
      ]);
      const families = [
        ...[...counts.counters].map(([name, series]) => family(name, "counter", [...series])),
        family("brine_channel_up", "gauge", up),
        family("brine_jobs_waiting", "gauge", waiting),
        family("process_resident_memory_bytes", "gauge", [["", process.memoryUsage.rss()]]),
      ];
      return reply.type("text/plain; version=0.0.4").send(families.join(""));
    });
  };
}

type Series = [labels: string, value: number][];

function family(name: string, type: string, series: Series): string {
  const lines = series.map(([labels, value]) => `${name}${labels && `{${labels}}`} ${value}\n`);
  return `# TYPE ${name} ${type}\n${lines.join("")}`;
}
