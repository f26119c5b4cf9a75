// Delivers batches of spans, retries them, and warns once if that fails. OpenTelemetry's own exporter
// waits to retry on a timer that nothing can cancel, so a collector that is down would hold up the exit.

import { once } from "node:events";
import { ExportResultCode } from "@opentelemetry/core";
import type { ReadableSpan, SpanExporter } from "@opentelemetry/sdk-trace";
import type { App } from "../../base/app.ts";
import { backoff, pause } from "../../lib/clock.ts";
import { rootCause } from "../../lib/errors.ts";
import { collectorName, type Settings } from "./settings.ts";

/** At exit: the time allowed to connect and send, and the least time allowed for the answer. */
const SEND_MS = 1000;
const ANSWER_MS = 500;

/** The encoders and HTTP load with the first batch, so that the first turn does not wait for them. */
const loadPost = () => import("./post.ts");

export function createExporter(settings: Settings, app: Pick<App, "warn" | "now" | "sleep">) {
  const deliveries = new Set<Promise<unknown>>();
  const closing = new AbortController();
  let hasWarned = false;

  /** Resolves when the exit has waited long enough. `sent` gives how long the sending took. */
  async function exitDeadline(sent: Promise<number>, signal: AbortSignal): Promise<void> {
    if (!closing.signal.aborted) await once(closing.signal, "abort", { signal });
    const sendingMs = await Promise.race([sent, app.sleep(SEND_MS, signal).then(() => undefined)]);
    if (sendingMs === undefined) return;
    // A collector that took long to reach is far away, so its answer will take longer too.
    await app.sleep(ANSWER_MS + 2 * Math.min(sendingMs, SEND_MS), signal);
  }

  async function postOnce(spans: ReadableSpan[], timeout: AbortSignal): Promise<void> {
    const { post } = await loadPost();
    const request = new AbortController();
    const signal = AbortSignal.any([request.signal, timeout]);
    const sent = Promise.withResolvers<number>();
    const start = app.now().getTime();
    const abort = () => request.abort();
    exitDeadline(sent.promise, signal).then(abort, abort);
    try {
      await post(settings, spans, signal, () => sent.resolve(app.now().getTime() - start));
    } catch (error) {
      throw signal.aborted ? new Error("It did not answer in time.") : error;
    } finally {
      abort();
    }
  }

  async function postWithRetries(spans: ReadableSpan[], timeout: AbortSignal): Promise<void> {
    const { RefusedError } = await loadPost();
    const noMoreRetries = AbortSignal.any([timeout, closing.signal]);
    for (let failures = 1; ; failures++) {
      try {
        return await postOnce(spans, timeout);
      } catch (error) {
        const refusal = error instanceof RefusedError ? error : undefined;
        if (refusal?.isTemporary === false || noMoreRetries.aborted) throw error;
        // The exit cuts this wait short, so the batch gets one last try.
        await pause(app, Math.max(backoff(failures), refusal?.retryAfterMs ?? 0), noMoreRetries);
        if (timeout.aborted) throw error;
      }
    }
  }

  async function deliver(spans: ReadableSpan[]): Promise<ExportResultCode> {
    const timeout = new AbortController();
    void pause(app, settings.timeoutMs, timeout.signal).then(() => timeout.abort());
    try {
      await postWithRetries(spans, timeout.signal);
      return ExportResultCode.SUCCESS;
    } catch (error) {
      const warning = `Traces may not be reaching ${collectorName(settings)}. ${rootCause(error)}`;
      if (!hasWarned) app.warn(warning);
      hasWarned = true;
      return ExportResultCode.FAILED;
    } finally {
      timeout.abort();
    }
  }

  const exporter: SpanExporter = {
    export(spans, done) {
      const delivery = deliver(spans).then((code) => done({ code }));
      deliveries.add(delivery);
      void delivery.finally(() => deliveries.delete(delivery));
    },
    async shutdown() {},
  };

  /** `flush` exports what is left. No request or timer outlives this call. */
  async function closeAfter(flush: () => Promise<void>): Promise<void> {
    closing.abort();
    await flush();
    await Promise.all(deliveries);
  }

  return { ...exporter, closeAfter };
}
