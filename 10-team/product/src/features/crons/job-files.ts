// Everything that this feature keeps in files, which every process can read: the jobs and their runs.

import { join } from "node:path";
import type { Schedule } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { jobDeletions } from "./deletions.ts";
import { finishedJobs } from "./finished.ts";
import { jobLibrary } from "./library.ts";
import { reportRun } from "./report-run.ts";
import { lineFor, type Outcome, runLog } from "./runs.ts";
import { jobView } from "./view.ts";
import { jobZones } from "./zones.ts";

export type JobFiles = ReturnType<typeof jobFiles>;

export function jobFiles(app: App) {
  const { folders, reading, now } = app;
  const state = join(folders.workspace, ".state", "crons");
  const runs = runLog(state, (id, run) => reportRun(app, id, run, library.get(id)));
  const zones = jobZones(join(folders.workspace, ".state", "cron-zones.jsonl"), app.zones, runs);
  const library = jobLibrary(folders, reading, zones.apply);
  const deletions = jobDeletions(library, runs, join(state, "deleted"), now);

  function logTurn(schedule: Schedule, outcome: Outcome): Promise<void> {
    const removed = deletions.whyCancelled({ schedule }) ? true : undefined;
    return runs.record(schedule.job, { ...lineFor(schedule, outcome, now()), removed });
  }

  return {
    library,
    runs,
    zones,
    view: jobView(library, runs, app),
    deletions,
    finished: finishedJobs(join(folders.workspace, ".state", "cron-finished.jsonl")),
    /** Every process holds this lock while it reads and then changes a job. */
    withLock: takingTurns(join(state, "jobs.lock")),
    logTurn,
  };
}
