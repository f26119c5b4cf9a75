// Takes jobs from a queue, and works on all that it can take at once. The queue keeps the order.
import type { Job, Queue } from "../core/queue.ts";
import { describeError } from "../lib/errors.ts";
import type { Log } from "./log.ts";

const AFTER_FAULT_MS = 30_000;

/** Takes no more once `signal` is aborted, and returns when those that it has taken are done. */
export async function work<Data>(
  queue: Queue<Data>,
  handle: (job: Job<Data>) => Promise<void>,
  { signal, log, now }: { signal: AbortSignal; log: Log; now(): Date },
): Promise<void> {
  const running = new Set<Promise<void>>();

  /** For a fault of our own, such as a full disk. The job is kept, and must not block its lane. */
  async function putBack(job: Job<Data>, error: unknown): Promise<void> {
    log.error(`The job ${job.id} failed, and will be tried again. ${describeError(error)}`);
    await queue.save(job, now().getTime() + AFTER_FAULT_MS).catch(() => {
      log.error(`The job ${job.id} could not be put back. Restart the server to take it up.`);
    });
  }

  try {
    while (!signal.aborted) {
      const job = await queue.take(signal);
      if (!job) break;
      const done = handle(job)
        .catch((error) => putBack(job, error))
        .finally(() => running.delete(done));
      running.add(done);
    }
  } finally {
    await Promise.all(running);
  }
}
