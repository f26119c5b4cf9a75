// Works out when a job will next run, given its pause, its active hours and any retry.
import { isInActiveHours } from "./heartbeat.ts";
import type { CronJob } from "./job.ts";
import { pauseOf } from "./pause.ts";
import type { Run } from "./runs.ts";
import type { NextRun } from "./shapes.ts";

/** How many due times to try in search of an active hour: a day's worth, at five minutes each. */
const MOST_STEPS = 300;

/** Undefined for a job that is off, or whose time has passed. */
export function nextRun(job: CronJob, log: Run[], now: number): NextRun<number> | undefined {
  if (!job.enabled) return undefined;
  const pause = pauseOf(log, job.version, now);
  const since = job.since ? Date.parse(job.since) : 0;
  let next = job.timing.next(Math.max(now, since, pause?.until ?? 0));
  for (let step = 0; next && step < MOST_STEPS && !isInActiveHours(job, next); step++) {
    next = job.timing.next(next);
  }
  const last = log.at(-1);
  const retry = last?.definition === job.version ? Date.parse(last.retry_at ?? "") : 0;
  if (retry > now && !(next && next < retry)) return { time: retry, reason: "retry" };
  return next ? { time: next, reason: pause && "pause" } : undefined;
}
