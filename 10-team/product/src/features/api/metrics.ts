// /health, and /metrics in Prometheus's text format.
import type { App } from "../../base/app.ts";
import type { Routes } from "../../http/routes.ts";
import type { Counts } from "./counts.ts";

const HELP: Record<string, string> = {
  brine_turns_total: "Turns that have ended.",
  brine_turn_duration_seconds: "How long turns took, by who started them.",
  brine_model_call_duration_seconds: "How long calls to each model took.",
  brine_model_errors_total: "Calls to each model that failed, including those that were retried.",
  brine_model_retries_total: "Calls to a model that were retried.",
  brine_tokens_total: "Tokens that calls to models have used.",
  brine_tool_calls_total: "Tool calls that have ended.",
  brine_tool_call_duration_seconds: "How long calls of each tool took, if they ran.",
  brine_tool_errors_total: "Calls of each tool that failed or were refused.",
  brine_http_requests_total: "Requests to the API.",
  brine_channel_up: "Whether each channel is connected.",
  brine_jobs_waiting: "Messages that wait in each queue.",
  process_resident_memory_bytes: "The memory of the process that serves the API.",
};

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
  for (const [name, family] of Map.groupBy(values, ([series]) => familyOf(series))) {
    text += `# HELP ${name} ${HELP[name] ?? ""}\n# TYPE ${name} ${typeOf(name)}\n`;
    for (const [series, value] of family) text += `${series} ${value}\n`;
  }
  return text;
}

function familyOf(series: string): string {
  return series.replace(/(_bucket|_sum|_count)?\{.*/s, "");
}

function typeOf(name: string): string {
  if (name.endsWith("_duration_seconds")) return "histogram";
  return name.endsWith("_total") ? "counter" : "gauge";
}
