// Waits that a shutdown needs: for a signal, and with a deadline.
import { type Clock, pause } from "../lib/clock.ts";
import type { Host } from "../lib/host.ts";

/** Resolves at the next of these signals. They do not end the process before `until` is aborted. */
export function nextSignal(host: Host, signals: string[], until: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const listener = () => resolve();
  for (const signal of signals) host.on(signal, listener);
  until.addEventListener("abort", () => {
    for (const signal of signals) host.off(signal, listener);
  });
  return promise;
}

/** Waits for `work`, but no longer than `milliseconds`. */
export async function within(clock: Clock, milliseconds: number, work: Promise<unknown>) {
  const done = new AbortController();
  await Promise.race([work, pause(clock, milliseconds, done.signal)]).finally(() => done.abort());
}
