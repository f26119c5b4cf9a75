// Delivers batches of spans, retries them, and tells the user once if that fails. OpenTelemetry's own
// exporter cannot be cancelled: with a collector that is down, it holds the process for its whole timeout.

import { once } from "node:events";
import { ExportResultCode } from "@opentelemetry/core";
import type { ReadableSpan, SpanExporter } from "@opentelemetry/sdk-trace";
import type { App } from "../../base/app.ts";
import { backoff, pause } from "../../lib/clock.ts";
import { rootCause } from "../../lib/errors.ts";
import { post, RefusedError } from "./post.ts";
import { collectorName, type Settings } from "./settings.ts";

/** As the program ends: the longest wait in all, and for an answer to a request that has been sent. */
const LAST_WAIT_MS = { all: 1000, answer: 300 };

export function createExporter(settings: Settings, app: Pick<App, "warn" | "now" | "sleep">) {
  const underWay = new Set<Promise<unknown>>();
  /** Aborted as the program begins to end, and when it will wait no longer. */
  const [noRetries, closed] = [new AbortController(), new AbortController()];
  let hasWarned = false;

  function warnOnce(why: string): void {
    if (hasWarned) return;
    hasWarned = true;
    app.warn(`Traces may not be reaching ${collectorName(settings)}. ${why}`);
  }

  async function postWithRetries(spans: ReadableSpan[], attempt: AbortController): Promise<void> {
    const signal = AbortSignal.any([attempt.signal, closed.signal]);
    async function limitLastWait(): Promise<void> {
      if (!noRetries.signal.aborted) await once(noRetries.signal, "abort", { signal });
      await app.sleep(LAST_WAIT_MS.answer, signal);
      attempt.abort();
    }
    for (let failures = 1; ; failures++) {
      try {
        return await post(settings, spans, signal, () => void limitLastWait().catch(() => {}));
      } catch (error) {
        if (signal.aborted) throw new Error("It did not answer in time.");
        const refusal = error instanceof RefusedError ? error : undefined;
        if (refusal?.isTemporary === false || noRetries.signal.aborted) throw error;
        const wait = Math.max(backoff(failures), refusal?.retryAfterMs ?? 0);
        await pause(app, wait, AbortSignal.any([signal, noRetries.signal]));
        if (signal.aborted) throw error;
      }
    }
  }

  async function deliver(spans: ReadableSpan[]): Promise<ExportResultCode> {
    const attempt = new AbortController();
    void pause(app, settings.timeoutMs, attempt.signal).then(() => attempt.abort());
    try {
      await postWithRetries(spans, attempt);
      return ExportResultCode.SUCCESS;
    } catch (error) {
      warnOnce(rootCause(error));
      return ExportResultCode.FAILED;
    } finally {
      attempt.abort();
    }
  }

  const exporter: SpanExporter = {
    export(spans, done) {
      const delivery = deliver(spans).then((code) => done({ code }));
      underWay.add(delivery);
      void delivery.finally(() => underWay.delete(delivery));
    },
    async shutdown() {},
  };

  /** `flush` exports what is left. No request or timer outlives this call. */
  async function closeAfter(flush: () => Promise<void>): Promise<void> {
    noRetries.abort();
    void pause(app, LAST_WAIT_MS.all, closed.signal).then(() => closed.abort());
    await flush();
    await Promise.all(underWay);
    closed.abort();
  }

  return { ...exporter, closeAfter };
}
