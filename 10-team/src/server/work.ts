// Takes jobs from a queue, and works on all that it can take at once. The queue keeps the order.
import type { Job, Queue } from "../core/queue.ts";
import { describeError } from "../lib/errors.ts";
import type { Log } from "./log.ts";

const AFTER_FAULT_MS = 30_000;

interface Options {
  signal: AbortSignal;
  log: Log;
  now(): Date;
  /** How many at once. */
  most?: number;
  /** The queue is in Postgres, which frees the jobs of a server that has lost it. */
  isShared?: boolean;
}

/** Takes no more once `signal` is aborted, and returns when those that it has taken are done. */
export async function work<Data>(
  queue: Queue<Data>,
  handle: (job: Job<Data>) => Promise<void>,
  { signal, log, now, most, isShared }: Options,
): Promise<void> {
  const running = new Set<Promise<void>>();

  /** For a fault of our own, such as a full disk. The job is kept, and must not block its lane. */
  async function putBack(job: Job<Data>, error: unknown): Promise<void> {
    log.error(`The job ${job.id} failed, and will be tried again. ${describeError(error)}`);
    await queue.save(job, now().getTime() + AFTER_FAULT_MS).catch(() => {
      const advice = isShared ? "It waits for the database." : "Restart the server to take it up.";
      log.error(`The job ${job.id} could not be put back. ${advice}`);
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
      // The rest is left for other workers.
      if (running.size === most) await Promise.race(running);
    }
  } finally {
    await Promise.all(running);
  }
}
