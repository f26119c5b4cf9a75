// A clock that tests can replace, and helpers for waiting.

export interface Clock {
  now(): Date;
  /** Rejects if `signal` is aborted. */
  sleep(milliseconds: number, signal: AbortSignal): Promise<unknown>;
}

/** Like `sleep`, but an abort only ends it early. */
export async function pause(clock: Clock, milliseconds: number, signal: AbortSignal) {
  if (!signal.aborted) await clock.sleep(milliseconds, signal).catch(() => {});
}

/** Does `work` now, and again after each pause, until `signal` is aborted. */
export async function repeat(
  clock: Clock,
  milliseconds: number,
  signal: AbortSignal,
  work: () => Promise<unknown>,
): Promise<void> {
  while (!signal.aborted) {
    await work();
    await pause(clock, milliseconds, signal);
  }
}

/** One second, then two, then four, up to five minutes. */
export function backoff(failures: number): number {
  return Math.min(1000 * 2 ** (failures - 1), 300_000);
}
