// Tracks the turns that are under way, so that /stop or a shutdown can abort them.
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";

export type Running = ReturnType<typeof runningTurns>;

interface Run {
  job: Job<Incoming>;
  /** Aborts the turn for good. */
  stop(): void;
  /** Keeps the turn from starting, if it has not started yet. */
  holdBack(): void;
  /** Aborts the turn, and leaves its job for the next start. */
  cutOff(): void;
}

export function runningTurns(whyCancelled: (from: Origin) => string | undefined) {
  /** By conversation. */
  const runs = new Map<string, Run>();
  let closing = false;

  function add(job: Job<Incoming>) {
    const { from } = job.data;
    const turn = new AbortController();
    const start = new AbortController();
    const over = new AbortController();
    function cutOff(): void {
      start.abort();
      turn.abort();
    }
    function stop(): void {
      // If the job has to be put back, as on a full disk, this keeps it from running again.
      job.data.stopped = true;
      cutOff();
    }
    function unlist(): void {
      if (runs.get(from.conversation)?.job === job) runs.delete(from.conversation);
    }
    runs.set(from.conversation, { job, stop, cutOff, holdBack: () => start.abort() });
    if (closing) start.abort();
    return {
      signal: turn.signal,
      /** Aborted when a turn that has not started yet should not. */
      mayStart: start.signal,
      over: over.signal,
      /** Stops the turn, and throws, if its work is no longer wanted. */
      throwIfCancelled() {
        if (job.data.stopped || whyCancelled(from)) stop();
        turn.signal.throwIfAborted();
      },
      wasCutOff: () => start.signal.aborted && !job.data.stopped,
      /** Once the answer is ready there is nothing to stop, though the job is still in the inbox. */
      unlist,
      [Symbol.dispose]() {
        unlist();
        // With no reason given, `abort` builds an error and its stack trace.
        over.abort("The turn is over.");
      },
    };
  }

  function stopJob({ id, lane }: Job<Incoming>): void {
    const run = runs.get(lane);
    if (run?.job.id === id) run.stop();
  }

  /** Stops the turns that are no longer wanted, such as the run of a job that has been deleted. */
  function stopCancelled(): void {
    for (const run of runs.values()) if (whyCancelled(run.job.data.from)) run.stop();
  }

  function holdBack(): void {
    closing = true;
    for (const run of runs.values()) run.holdBack();
  }

  function cutOff(): void {
    for (const run of runs.values()) run.cutOff();
  }

  const stop = (conversation: string) => runs.get(conversation)?.stop();
  const jobs = () => [...runs.values()].map(({ job }) => job);
  return { add, jobs, stop, stopJob, stopCancelled, holdBack, cutOff };
}
