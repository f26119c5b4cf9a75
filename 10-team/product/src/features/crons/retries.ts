// Retries a failed run in the same session, so that the model sees what it has done and repeats no tool
// call. Retries wait in a queue of their own, so they do not delay the job's next run.

import type { Answer, Incoming } from "../../../../src/core/inbox.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { App } from "../../base/app.ts";
import { DAY, MINUTE } from "../../lib/duration.ts";
import { wentBack } from "./clock-jumps.ts";
import type { JobFiles } from "./job-files.ts";
import { succeeded } from "./runs.ts";

/** These add up to over a day, so that a daily budget is renewed before the last try. */
const WAIT_MINUTES = [1, 5, 15, 30, 60, 120, 240, 480, 480, 480];
const GO_ON =
  "The last attempt at this run failed. Go on from where it stopped, and do not repeat what is done.";

interface Retry {
  incoming: Incoming;
  failedAt: number;
  due: number;
}

export type Retries = ReturnType<typeof retryQueue>;

export function retryQueue(
  { store, inbox, storage: { sessions }, limits, now }: App,
  { library, runs, deletions }: JobFiles,
) {
  const queue = store.queue<Retry>("job-retries");

  /** False if another try would end the same way: the model answered, or the run is at its limit. */
  async function isWorthRetrying({ job, session, limit }: Answer): Promise<boolean> {
    if (limit?.allowance === "message") return false;
    const needed = session ?? job.data.session;
    if (needed && !(await sessions.has(needed))) return false;
    // The turn threw, as it does with no API key. Retry, unless the turn has crashed the server.
    if (!session) return !job.data.crashes;
    const { entries } = await sessions.read(session);
    const replies = entries.flatMap((entry) =>
      entry.type === "message" && entry.message.role === "assistant" ? entry.message : [],
    );
    return replies.at(-1)?.stopReason === "error" && replies.length <= limits.model_calls;
  }

  /** Queues a retry and returns its time, or else undefined. `failures` counts earlier failed turns. */
  async function plan(answer: Answer, failures: number): Promise<number | undefined> {
    const { job, session } = answer;
    const minutes = WAIT_MINUTES[failures];
    if (!minutes || !(await isWorthRetrying(answer))) return undefined;
    const isSuperseded = (await inbox.waiting(job.lane)).some(({ data }) => !data.session);
    if (isSuperseded) return undefined;

    const { from, message } = job.data;
    const incoming: Incoming = session
      ? { from, session, message: { role: "user", content: [], notes: [GO_ON] }, followUp: true }
      : { ...job.data, message: failures > 0 ? message : withNote(message, GO_ON) };
    const failedAt = now().getTime();
    const due = failedAt + minutes * MINUTE;
    const id = `${from.schedule?.run}:retry:${failures + 1}`;
    await queue.add({ id, lane: job.lane, data: { incoming, failedAt, due } });
    return due;
  }

  /** Called when the job's next run starts, which replaces any retry. */
  async function cancel(lane: string): Promise<void> {
    for (const retry of await queue.waiting(lane)) await queue.drop(retry);
  }

  async function tick(): Promise<void> {
    const time = now().getTime();
    for (const retry of await queue.waiting()) {
      const { incoming, failedAt, due } = retry.data;
      if (time < due && !wentBack(failedAt, time)) continue;
      const { from } = incoming;
      if (from.schedule && !deletions.whyCancelled(from)) {
        const job = library.get(from.schedule.job);
        // The job's file is broken, or is being saved. Wait up to a day for it.
        if (!job && time - due < DAY) continue;
        const last = runs.historyOf(from.schedule).at(-1);
        if (job?.version === from.schedule.version && !(last && succeeded(last))) {
          await inbox.add({ id: `${retry.id}:turn`, lane: retry.lane, data: incoming });
        }
      }
      await queue.drop(retry);
    }
  }

  return { plan, cancel, tick };
}
