// A collector that refuses, fails or never answers. The test moves the exporter's clock.
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { readSettings } from "../settings.ts";
import { openTracer } from "../tracer.ts";
import { fakeCollector } from "./collector.ts";

/** The exporter reads the time before and after it sends, and each reading is `stepMs` later. */
async function tracing(statuses, env, stepMs = 0) {
  const [collector, clock] = [await fakeCollector(...statuses), manualClock()];
  const [warnings, waits] = [[], []];
  let readings = 0;
  const tracer = openTracer(readSettings({ ...collector.env, ...env }), {
    now: () => new Date(stepMs * readings++),
    sleep(milliseconds, signal) {
      waits.push(milliseconds);
      return clock.sleep(milliseconds, signal);
    },
    secretsOf: () => [],
    warn: (text) => warnings.push(text),
  });
  function addSpans(count = 1) {
    for (let made = 0; made < count; made++) {
      const operation = { type: "message", startedAt: Date.now(), ms: 1, spent: {} };
      tracer.start(operation);
      tracer.end(operation);
    }
  }
  return { collector, clock, warnings, waits, tracer, addSpans };
}

test("a busy collector gets the batch again, and a refusal is told once, without its body", async () => {
  const { collector, clock, warnings, waits, tracer, addSpans } = await tracing([
    503, 200, 401, 400,
  ]);
  addSpans();
  await eventually(() => waits).toContain(1000);
  clock.advance(1000);
  await eventually(() => collector.spans.length).toBe(1);
  addSpans();
  await eventually(() => warnings.length).toBe(1);
  addSpans();
  await tracer.close();
  expect(collector.requests).toHaveLength(4);
  expect(warnings).toEqual([
    `Traces may not be reaching ${collector.url}/v1/traces. It answered with status 401. Check OTEL_EXPORTER_OTLP_HEADERS.`,
  ]);
});

test("while a collector does not answer, spans past the queue's size are dropped", async () => {
  const { collector, clock, warnings, tracer, addSpans } = await tracing(["hang"], {
    OTEL_BSP_MAX_QUEUE_SIZE: "5",
  });
  addSpans();
  await eventually(() => collector.requests.length).toBe(1);
  addSpans(100);
  clock.advance(10_000);
  await eventually(() => warnings.join()).toContain("did not answer in time");
  await tracer.close();
  expect(collector.spans).toHaveLength(5);
});

test.each([
  [0, 500],
  [300, 1100],
])("if sending took %i ms, the exit waits %i ms for the answer", async (sendingMs, answerMs) => {
  const { clock, warnings, waits, tracer, addSpans } = await tracing(
    ["hang"],
    { OTEL_BSP_SCHEDULE_DELAY: "999999" },
    sendingMs,
  );
  addSpans();
  const closed = tracer.close();
  await eventually(() => waits).toContain(answerMs);
  clock.advance(answerMs);
  await closed;
  expect(warnings).toEqual([expect.stringContaining("did not answer in time")]);
});

test("the exit waits a second for a connection that is never made", async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close());
  const endpoint = `https://127.0.0.1:${silent.address().port}`;
  const { clock, warnings, waits, tracer, addSpans } = await tracing([], {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
  });
  addSpans();
  const closed = tracer.close();
  await eventually(() => waits).toContain(1000);
  clock.advance(1000);
  await closed;
  expect(warnings).toEqual([expect.stringContaining("did not answer in time")]);
});

test("the exit gives a batch one last try, with no wait", async () => {
  const { collector, warnings, waits, tracer, addSpans } = await tracing([503, 503]);
  addSpans();
  await eventually(() => waits).toContain(1000);
  await tracer.close();
  expect(collector.requests).toHaveLength(2);
  expect(warnings).toEqual([expect.stringContaining("status 503")]);
});
