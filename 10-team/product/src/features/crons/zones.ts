// Finds the zone of a job that names none. It is the zone that the job's creator had when its time was
// written, so a later change of zone moves no job. The tools write that zone into the job's file. For a
// file that a person wrote, the server records it here.

import { existsSync } from "node:fs";
import * as z from "zod";
import type { Zones } from "../../base/time/zones.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { appendJsonLine, readJsonLines } from "../../lib/json-file.ts";
import { USUAL_HOURS } from "./heartbeat.ts";
import { type CronJob, creatorOf } from "./job.ts";
import type { RunLog } from "./runs.ts";
import { timingOf } from "./timing.ts";

const VERSION = 1;
const line = z.object({
  version: z.literal(VERSION),
  job: z.string(),
  /** The job's time, as it was written. */
  time: z.string(),
  /** Absent for the machine's zone. */
  zone: z.string().optional(),
});

export type JobZones = ReturnType<typeof jobZones>;

export function jobZones(file: string, zones: Pick<Zones, "of">, runs: Pick<RunLog, "of">) {
  const cached = fileCache(readRecords);
  const records = (): Records => (existsSync(file) ? cached(file) : new Map());
  /** The scheduler caches by object, so a job stays the same object while its zone stays the same. */
  const copies = new WeakMap<CronJob, CronJob>();

  function zoneOf(job: CronJob): string | undefined {
    const time = wallTimeOf(job);
    if (job.timezone || !time) return job.timezone;
    // These are waking hours, so they follow the owner.
    if (time === USUAL_HOURS) return zones.of(creatorOf(job));
    const known = records().get(job.id);
    if (known?.time === time) return known.zone;
    // A job with `since` names any other zone in its file. One with runs and no record predates zones.
    const isInMachineZone = job.since !== undefined || (!known && runs.of(job.id).length > 0);
    return isInMachineZone ? undefined : zones.of(creatorOf(job));
  }

  /** Returns the job with its `zone` set, and its times read in that zone. */
  function apply(job: CronJob): CronJob {
    const zone = zoneOf(job);
    if (zone === job.zone) return job;
    let copy = copies.get(job);
    if (!copy || copy.zone !== zone) {
      copy = {
        ...job,
        zone,
        timing: job.every ? job.timing : timingOf({ ...job, timezone: zone }),
      };
      copies.set(job, copy);
    }
    return copy;
  }

  /**
   * Records the zones of the jobs that need it, and returns true if there were any. `isScheduled` says
   * whether a server has seen a job before. If it recorded no zone, it ran the job in the machine's.
   */
  async function record(jobs: CronJob[], isScheduled: (job: CronJob) => Promise<boolean>) {
    const known = records();
    let hasRecorded = false;
    for (const job of jobs) {
      const time = wallTimeOf(job);
      const last = known.get(job.id);
      if (!time || job.timezone || job.since || last?.time === time) continue;
      const zone = !last && (await isScheduled(job)) ? undefined : zones.of(creatorOf(job));
      appendJsonLine(file, { version: VERSION, job: job.id, time, zone });
      hasRecorded = true;
    }
    return hasRecorded;
  }

  return { apply, record };
}

/**
 * The `timezone` to save with a change that sets `since`. A job with `since` and no zone is in the
 * machine's, so the file must name any other. `own` is the zone of whoever makes the change.
 */
export function zoneToSave(changes: Changes, old: CronJob | undefined, own: string | undefined) {
  if (changes.timezone) return changes.timezone;
  if (changes.timezone === null) return own;
  // "Move it to five" is in the speaker's zone. A new pattern for a job stays in the zone that it names.
  if (changes.at) return own ?? old?.timezone;
  if (changes.schedule) return old?.timezone ?? own;
  return old?.zone;
}

type Changes = Partial<Record<"schedule" | "at" | "timezone", string | null>>;

/** The part of a job's timing that depends on a zone. An interval has none. */
function wallTimeOf({ schedule, at, activeHours }: CronJob): string | undefined {
  return schedule ?? at ?? (activeHours && `${activeHours.from}-${activeHours.to}`);
}

type Records = Map<string, z.infer<typeof line>>;

/** The last line for a job is the one that counts. */
function readRecords(file: string): Records {
  return new Map(readJsonLines(file, line, VERSION).map((each) => [each.job, each]));
}
