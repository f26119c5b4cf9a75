// /health, and /metrics in Prometheus's text format.
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { App } from "../../base/app.ts";
import type { Routes } from "../../http/routes.ts";

export type Counts = ReturnType<typeof counting>;

export function counting() {
  /** By `name{labels}`. No label comes from a user or a model, so there are only a few. */
  const counters = new Map([['brine_turns_total{outcome="ok"}', 0]]);

  function add(series: string, amount = 1): void {
    counters.set(series, (counters.get(series) ?? 0) + amount);
  }

  function observe(event: AgentEvent): void {
    if (event.type === "agent_end") {
      const last = event.messages.at(-1);
      const isOk = last?.role === "assistant" && last.stopReason === "end_turn";
      add(`brine_turns_total{outcome="${isOk ? "ok" : "failed"}"}`);
    } else if (event.type === "tool_execution_end") {
      add(`brine_tool_calls_total{outcome="${event.isError ? "failed" : "ok"}"}`);
    } else if (event.type === "turn_end") {
      for (const [kind, tokens] of Object.entries(event.message.usage ?? {})) {
        add(`brine_tokens_total{kind="${kind}"}`, tokens);
      }
    } else if (event.type === "auto_retry_start") {
      add(`brine_model_retries_total{reason="${event.reason}"}`);
    }
  }

  return { counters, add, observe };
}

export function statusRoutes(app: Pick<App, "inbox" | "outbox" | "store">, counts: Counts): Routes {
  const { inbox, outbox, store } = app;
  const queues = { inbox, outbox, undelivered: store.queue("undelivered") };
  return (api, { health }) => {
    const about = (summary: string) => ({ tags: ["server"], summary });
    api.addHook("onResponse", async (_request, { statusCode }) => {
      counts.add(`brine_http_requests_total{status="${statusCode}"}`);
    });

    // This route needs no token, so it gives each channel's state without the reason.
    const schema = { ...about("Whether every channel is up"), security: [] };
    api.get("/health", { config: { open: true }, schema }, () => {
      const states = [...health()].map(([name, { state }]) => [name, state]);
      const status = states.every(([, state]) => state === "up") ? "ok" : "degraded";
      return { status, channels: Object.fromEntries(states) };
    });

    api.get("/metrics", { schema: about("Metrics, for Prometheus") }, async (_request, reply) => {
      const values = new Map(counts.counters);
      for (const [name, { state }] of health()) {
        values.set(`brine_channel_up{channel="${name}"}`, Number(state === "up"));
      }
      for (const [name, queue] of Object.entries(queues)) {
        values.set(`brine_jobs_waiting{queue="${name}"}`, (await queue.waiting()).length);
      }
      values.set("process_resident_memory_bytes", process.memoryUsage.rss());
      return reply.type("text/plain; version=0.0.4").send(prometheusText(values));
    });
  };
}

function prometheusText(values: Map<string, number>): string {
  let text = "";
  for (const [name, family] of Map.groupBy(values, ([series]) => series.replace(/\{.*/, ""))) {
    text += `# TYPE ${name} ${name.endsWith("_total") ? "counter" : "gauge"}\n`;
    for (const [series, value] of family) text += `${series} ${value}\n`;
  }
  return text;
}
