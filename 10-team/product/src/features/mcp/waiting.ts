// Waits for work that is shared. An abort ends the wait, and the work goes on for the other callers.

/** Rejects if `signal` is aborted first. */
export function unlessStopped<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** Waits for at most `milliseconds`, and never rejects. */
export async function waitAtMost(milliseconds: number, work: Promise<unknown>, stop?: AbortSignal) {
  const timeout = AbortSignal.timeout(Math.ceil(milliseconds));
  await unlessStopped(work, stop ? AbortSignal.any([stop, timeout]) : timeout).catch(() => {});
}
