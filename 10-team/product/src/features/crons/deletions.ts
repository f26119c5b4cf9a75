// Tracks deleted jobs, so that the server can cancel their runs. Each deletion leaves a marker file,
// which every process can read.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Origin } from "../../../../src/core/sender.ts";
import { replaceFile } from "../../lib/atomic.ts";
import type { CronJob } from "./job.ts";
import type { JobLibrary } from "./library.ts";
import { type RunLog, succeeded } from "./runs.ts";

const DELETED = "The job was deleted.";
/** An editor may remove a file for a moment as it saves. */
const GRACE_MS = 3000;

export function jobDeletions(library: JobLibrary, runs: RunLog, folder: string, now: () => Date) {
  /** The jobs whose files this process has seen, and since when each has been missing. */
  const seen = new Map<string, { oneOff?: boolean; missingSince?: number }>();
  let isFirstLook = true;
  const markerOf = (id: string) => join(folder, encodeURIComponent(id));

  /** Changes at each deletion, so that a new job with the same id does not adopt the old runs. */
  function generationOf(id: string): string | undefined {
    return existsSync(markerOf(id)) ? readFileSync(markerOf(id), "utf8") : undefined;
  }

  function isMissing(id: string): boolean {
    const known = seen.get(id);
    if (library.has(id)) {
      seen.set(id, { oneOff: known?.oneOff });
      return false;
    }
    if (!known) return true;
    known.missingSince ??= now().getTime();
    return Math.abs(now().getTime() - known.missingSince) >= GRACE_MS;
  }

  function whyCancelled({ schedule }: Pick<Origin, "schedule">): string | undefined {
    if (!schedule) return undefined;
    if (generationOf(schedule.job) !== schedule.generation) return DELETED;
    // A one-off job is removed once it has run, but its background commands may still report.
    return isMissing(schedule.job) && !runs.historyOf(schedule).some(succeeded)
      ? DELETED
      : undefined;
  }

  /** Cancels every run that the job has had until now. */
  async function markDeleted(id: string): Promise<void> {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    replaceFile(markerOf(id), crypto.randomUUID(), 0o600);
    seen.delete(id);
    await closeLog(id);
  }

  /** Logs waiting runs as stopped, since they get no further turn. An active run logs its own end. */
  async function closeLog(id: string): Promise<void> {
    for (const run of runs.of(id).filter(({ status }) => status === "waiting")) {
      const time = now().toISOString();
      await runs.record(id, { ...run, turn: "deleted", time, status: "stopped", text: DELETED });
    }
    await runs.markRemoved(id);
  }

  /** Given the jobs that exist, finds those that were deleted by hand. */
  async function noticeMissing(jobs: CronJob[]): Promise<void> {
    const present = new Set(jobs.map(({ id }) => id));
    // These may have been removed while no server ran. As for a one-off, only their logs are closed.
    if (isFirstLook) for (const id of runs.loggedJobs()) seen.set(id, { oneOff: true });
    isFirstLook = false;
    for (const { id, one_off } of jobs) seen.set(id, { oneOff: one_off });
    for (const [id, { oneOff }] of seen) {
      if (present.has(id) || !isMissing(id)) continue;
      seen.delete(id);
      await (oneOff ? closeLog(id) : markDeleted(id));
    }
  }

  return { generationOf, whyCancelled, markDeleted, closeLog, noticeMissing };
}
