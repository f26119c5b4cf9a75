// A collector that refuses, fails or never answers. The test moves the exporter's clock.
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { readSettings } from "../settings.ts";
import { openTracer } from "../tracer.ts";
import { fakeCollector } from "./collector.ts";

async function tracing(statuses, env) {
  const [collector, clock, warnings, waits] = [
    await fakeCollector(...statuses),
    manualClock(),
    [],
    [],
  ];
  const tracer = openTracer(readSettings({ ...collector.env, ...env }), {
    now: clock.now,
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

test("the end waits 300 ms for an answer, and for no retry", async () => {
  const silent = await tracing(["hang"]);
  silent.addSpans();
  const closed = silent.tracer.close();
  await eventually(() => silent.waits).toContain(300);
  silent.clock.advance(300);
  await closed;
  expect(silent.warnings).toEqual([expect.stringContaining("did not answer in time")]);

  const busy = await tracing([503, 503]);
  busy.addSpans();
  await eventually(() => busy.waits).toContain(1000);
  await busy.tracer.close();
  expect(busy.warnings).toEqual([expect.stringContaining("status 503")]);
});
