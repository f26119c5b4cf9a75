// Words a job's times for a reader, who may be in another zone than the job.

import type { Reader, Zones } from "../../base/time/zones.ts";
import { localTime } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { CronJob } from "./job.ts";

export function jobTimes(zones: Pick<Zones, "of" | "label">, now: () => Date) {
  function isInDoubt(job: CronJob, reader: Reader, time: number): boolean {
    const isInterval = job.every !== undefined && !job.activeHours && !job.zone;
    return (!isInterval && job.zone !== zones.of(reader)) || zones.label(reader, time) !== "";
  }

  /** In the reader's zone. If they have none, the job's is a better guess than the machine's. */
  function timeFor(time: number, job: CronJob, reader: Reader): string {
    const zone = zones.of(reader) ?? job.zone;
    const label = isInDoubt(job, reader, time) ? ` ${zoneLabel(time, zone)}` : "";
    return localTime(time, zone) + label;
  }

  /** The job's timing in words, in its own zone. */
  function whenOf(job: CronJob, reader: Reader): string {
    const { words } = job.timing;
    const time = (job.at && job.timing.next(0)) || now().getTime();
    const needsZone = job.activeHours !== undefined || (!job.every && !job.zone);
    const zone = needsZone && isInDoubt(job, reader, time) ? ` (${zoneLabel(time, job.zone)})` : "";
    return words + zone + (job.one_off && !job.at ? ", once" : "");
  }

  return { timeFor, whenOf };
}
