// Turns operations into spans. The provider is never registered, so a program that embeds Brine keeps its own.

import { hostname } from "node:os";
import { ROOT_CONTEXT, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { parseTraceParent } from "@opentelemetry/core";
import { defaultResource, resourceFromAttributes } from "@opentelemetry/resources";
import {
  BatchSpanProcessor,
  ParentBasedSampler,
  type Sampler,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from "@opentelemetry/sdk-trace";
import type { App } from "../../base/app.ts";
import type { Operation } from "../../core/operations.ts";
import { ownVersion } from "../../lib/installation.ts";
import { mapStrings } from "../../lib/json.ts";
import { redact, redactAll } from "../../lib/secrets.ts";
import { excerpt } from "../../lib/text.ts";
import { contentOf } from "./content.ts";
import { describe, isTraced } from "./conventions.ts";
import { createExporter } from "./exporter.ts";
import type { Settings } from "./settings.ts";

/** For names and ids. Content has a limit of its own. */
const LONGEST_VALUE = 256;
const LONGEST_ERROR = 1000;

export type Tracer = ReturnType<typeof openTracer>;

export function openTracer(
  settings: Settings,
  app: Pick<App, "secretsOf" | "warn" | "now" | "sleep">,
) {
  const exporter = createExporter(settings, app);
  const processor = new BatchSpanProcessor({
    exporter,
    scheduledDelayMillis: settings.delayMs,
    maxQueueSize: settings.queueSize,
    maxExportBatchSize: settings.batchSize,
    // The exporter gives up first.
    exportTimeoutMillis: 2 * settings.timeoutMs,
  });
  const version = ownVersion();
  const own = {
    "service.version": version,
    "service.instance.id": crypto.randomUUID(),
    "host.name": hostname(),
    "process.pid": process.pid,
    ...redactAll(settings.attributes, app.secretsOf()),
    "service.name": settings.service,
  };
  const provider = new TracerProvider({
    resource: defaultResource().merge(resourceFromAttributes(own)),
    sampler: samplerFor(settings),
    spanProcessors: [processor],
  });
  const tracer = provider.getTracer("brine", version);
  const spans = new WeakMap<Operation, Span>();

  function start(operation: Operation): void {
    if (!isTraced(operation)) return;
    const parent = parseTraceParent(operation.cause ?? "");
    const context = parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    const { name, kind } = describe(operation);
    const span = tracer.startSpan(
      name,
      { kind, startTime: new Date(operation.startedAt) },
      context,
    );
    const { traceId, spanId, traceFlags } = span.spanContext();
    operation.traceparent = `00-${traceId}-${spanId}-0${traceFlags}`;
    spans.set(operation, span);
  }

  function end(operation: Operation): void {
    const span = spans.get(operation);
    if (!isTraced(operation) || !span?.isRecording()) return;
    const { outcome, reason, error, startedAt, ms } = operation;
    const secrets = app.secretsOf();
    const { name, attributes } = describe(operation);
    const safe = (text: string) => redact(text, secrets).slice(0, LONGEST_VALUE).toWellFormed();
    span.updateName(safe(name));
    span.setAttributes(mapStrings(attributes, safe));
    if (settings.withContent) span.setAttributes(contentOf(operation, secrets));
    if (outcome === "failed" || outcome === "refused") {
      const shown = settings.withContent && error ? redact(error, secrets) : undefined;
      span.setAttribute("error.type", reason ?? outcome);
      span.setStatus({
        code: SpanStatusCode.ERROR,
        message: shown && excerpt(shown, LONGEST_ERROR),
      });
    }
    span.end(startedAt + ms);
  }

  /** The exporter has reported any failure. */
  const close = () => exporter.closeAfter(() => provider.shutdown().catch(() => {}));

  return { start, end, close };
}

function samplerFor({ sampler, ratio }: Settings): Sampler {
  const root = new TraceIdRatioBasedSampler(sampler.endsWith("always_off") ? 0 : ratio);
  return sampler.startsWith("parentbased") ? new ParentBasedSampler({ root }) : root;
}
