// A job that keeps failing is paused, for longer after each failure, and resumes when a run works.
// The pause is worked out from the run log, so any edit to the job ends it.
import { HOUR } from "../../lib/duration.ts";
import type { Run } from "./runs.ts";

export const MOST_FAILURES = 5;
const FIRST_PAUSE_MS = HOUR;
/** Under a day, so that a daily job still runs every day. */
const LONGEST_PAUSE_MS = 20 * HOUR;
/** Statuses that count as neither a success nor a failure. */
const UNDECIDED: Run["status"][] = ["late", "stopped", "skipped"];

/** The failed runs of this version of the job, since the last run that did not fail. */
export function failuresIn(runs: Run[], version: string): Run[] {
  const decided = runs.filter(({ status }) => !UNDECIDED.includes(status));
  const last = decided.findLastIndex(
    ({ status, definition }) => status !== "failed" || definition !== version,
  );
  return decided.slice(last + 1);
}

/** Undefined for a job that is not paused. Due times before `until` are skipped. */
export function pauseOf(runs: Run[], version: string, now: number) {
  const failures = failuresIn(runs, version);
  const last = failures.at(-1);
  if (!last || failures.length < MOST_FAILURES) return undefined;
  const doublings = failures.length - MOST_FAILURES;
  const length = Math.min(FIRST_PAUSE_MS * 2 ** doublings, LONGEST_PAUSE_MS);
  const failedAt = Date.parse(last.time);
  return {
    failures: failures.length,
    // A failure in the future was logged by a wrong clock.
    until: failedAt > now ? 0 : failedAt + length,
    isLongest: length === LONGEST_PAUSE_MS,
  };
}
