// Timeouts for extension code, which may never finish.

const GRACE_MS = 1000;

/** Gives up on `work` a moment after `signal` is aborted, if it has not stopped by itself. */
export async function unlessStopped<Result>(work: Promise<Result>, signal: AbortSignal) {
  const { promise, reject } = Promise.withResolvers<never>();
  let timer: NodeJS.Timeout | undefined;
  function countDown(): void {
    timer = setTimeout(() => reject(new Error("It did not end when it was stopped.")), GRACE_MS);
  }
  if (signal.aborted) countDown();
  signal.addEventListener("abort", countDown);
  try {
    return await Promise.race([work, promise]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", countDown);
  }
}

/** Unlike `AbortSignal.timeout`, this keeps the process alive while it waits. */
export async function withTimeout<Result>(
  seconds: number,
  work: (timedOut: AbortSignal) => Promise<Result>,
) {
  const control = new AbortController();
  const { promise, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    control.abort();
    reject(
      new Error(`It had not finished after ${seconds} s. Start slow work without waiting for it.`),
    );
  }, seconds * 1000);
  return await Promise.race([work(control.signal), promise]).finally(() => clearTimeout(timer));
}
