// Removes a one-off job that has run. Its text is kept in the store for a day, so that the job can be
// restored if the clock turns out to have been ahead.
import type { Schedule } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { keyFor } from "../../core/origins.ts";
import { wentBack } from "./clock-jumps.ts";
import type { JobFiles } from "./job-files.ts";

export type OneOffs = ReturnType<typeof oneOffJobs>;

/** A removed job's file, when it was removed, and the run that used it up. */
type Done = { text: string; time: number; run?: string };

export const doneKey = (id: string) => `cron-done:${id}`;

export function oneOffJobs(
  { inbox, store, now }: App,
  { library, runs, finished, withLock }: JobFiles,
) {
  /** Keeps a job that was edited since the run began, or is not yet due, as after `/crons run`. */
  async function removeIfDone(schedule: Schedule): Promise<void> {
    const { job: id, run, version } = schedule;
    if (!library.get(id)?.one_off) return;
    await withLock(async () => {
      const job = library.get(id);
      if (job?.version !== version) return;
      const time = now().getTime();
      const due = job.timing.next(time);
      if (due && (run.startsWith(`cron:${id}:asked:`) || (job.at && wentBack(due, time)))) return;
      for (const next of await inbox.waiting(keyFor("cron", id))) {
        if (!next.data.session) await inbox.drop(next);
      }
      await store.set(doneKey(id), { text: library.textOf(id), time, run } satisfies Done);
      const last = runs.historyOf(schedule).at(-1);
      if (last) finished.add(job, last);
      library.remove(id);
      await runs.markRemoved(id);
    });
  }

  function restore(id: string): Promise<boolean> {
    return withLock(async () => {
      const done = await store.get<Done>(doneKey(id));
      const time = now().getTime();
      if (!done || !wentBack(done.time, time) || library.has(id)) return false;
      const { job, save } = library.prepare(id, done.text);
      // If the clock is earlier than the job's creation, then it is wrong now, and the run was on time.
      if (!job.timing.next(time) || time < Date.parse(job.since ?? "")) return false;
      save();
      if (done.run) finished.remove(done.run);
      return true;
    });
  }

  return { removeIfDone, restore };
}
