// The kernel's worker loop, plus retries for a queue that cannot be written and for a job that throws.
import type { Job, Queue } from "../../../src/core/queue.ts";
import { work } from "../../../src/core/work.ts";
import { type Clock, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import type { Log } from "./log.ts";

const AFTER_FAULT_MS = 30_000;
const RETRY_WRITE_MS = 2000;

interface Options {
  signal: AbortSignal;
  log: Pick<Log, "error">;
  clock: Clock;
  /** How many jobs to handle at once. */
  most?: number;
  /** The queue is in a shared database, which frees the jobs of a server that loses its connection. */
  isShared?: boolean;
}

/** Takes no more jobs once `signal` is aborted, and returns when those under way are done. */
export async function workOn<Data>(
  queue: Queue<Data>,
  handle: (job: Job<Data>) => Promise<void>,
  { signal, log, clock, most, isShared }: Options,
): Promise<void> {
  /** Repeats a write to the queue until it works, as it will once a full disk has room. */
  async function persist<Result>(write: () => Promise<Result>): Promise<Result | undefined> {
    for (let tries = 0; tries === 0 || !signal.aborted; tries++) {
      try {
        return await write();
      } catch (error) {
        if (isShared) throw error;
        if (tries === 0) log.error(`${describeError(error)} Work goes on when it can be written.`);
        await pause(clock, RETRY_WRITE_MS, signal);
      }
    }
    return undefined;
  }

  /** For a fault of our own, such as a full disk. The job is kept, and must not block its lane. */
  async function putBack(job: Job<Data>, error: unknown): Promise<void> {
    log.error(`The job ${job.id} failed, and will be tried again. ${describeError(error)}`);
    const due = clock.now().getTime() + AFTER_FAULT_MS;
    await persist(() => queue.save(job, due)).catch(() => {
      log.error(`The job ${job.id} could not be put back. It waits for the database.`);
    });
  }

  const take: typeof queue.take = (until) => persist(() => queue.take(until));
  await work({ ...queue, take }, handle, { signal, most, failed: putBack });
}
