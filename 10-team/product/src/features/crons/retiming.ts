// What else must change in a job's file when its timing does. The tools and the API share these rules.
import type { CronJob } from "./job.ts";

export interface TimingChange {
  schedule?: string | null;
  at?: string | null;
  every?: string | null;
  timezone?: string | null;
  one_off?: boolean;
  enabled?: boolean;
}

/** The keys to write after those that were given. `zone` is the one that the job is to be in. */
export function retimed(
  given: TimingChange,
  old: CronJob | undefined,
  zone: string | undefined,
  now: Date,
): Record<string, unknown> {
  const keys: Record<string, unknown> = {};
  const [schedule, at, every] = [given.schedule, given.at, given.every].map(
    (key) => key || undefined,
  );
  const hasNewTiming = Boolean(schedule || at || every);
  // One kind of timing takes the place of another.
  if (hasNewTiming) Object.assign(keys, { schedule, at, every });

  // `at` implies `one_off`. Written beside it, the key would outlive an edit into a schedule.
  const isTimedOnce = hasNewTiming ? at : old?.at;
  // The exception is a `one_off: false` that someone wrote beside `at` by hand, to keep the file.
  const isKeptByHand = old?.at && !old.one_off && !given.one_off;
  const nowRecurs = hasNewTiming && old && namesOneDate(old) && !namesOneDate({ schedule, at });
  if ((isTimedOnce && !isKeptByHand) || (nowRecurs && given.one_off === undefined))
    keys.one_off = undefined;

  // A one-off that is already on may be overdue, and a new `since` would skip it.
  const isTurnedOn = given.enabled && !(old?.at && old.enabled);
  if (hasNewTiming || given.timezone !== undefined || isTurnedOn) {
    Object.assign(keys, { since: now.toISOString(), timezone: zone });
  }
  return keys;
}

/** A pattern such as `0 9 31 1 *` is another way to give one time. */
function namesOneDate({ schedule, at }: Pick<CronJob, "schedule" | "at">): boolean {
  return at !== undefined || /^\s*\d+\s+\d+\s+\d+\s+\w+\s+\S+\s*$/.test(schedule ?? "");
}

/** Whether a change puts a one-off in the past, where it would never run. */
export function movesToPast(
  given: TimingChange,
  old: CronJob | undefined,
  job: CronJob,
  now: Date,
) {
  const isAhead = (each?: CronJob) => each?.timing.next(now.getTime()) !== undefined;
  return !isAhead(job) && (Boolean(given.at) || isAhead(old));
}
