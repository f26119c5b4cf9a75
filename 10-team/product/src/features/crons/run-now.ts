// Runs a job at a client's request. A second tap, or a request that is sent twice, makes no second run.
import type { App } from "../../base/app.ts";
import { keyFor } from "../../core/origins.ts";
import type { CronJob } from "./job.ts";
import type { JobFiles } from "./job-files.ts";

/** A reminder can be over before the second tap arrives. */
const SAME_TAP_MS = 3000;

export type RunNow = ReturnType<typeof runNow>;

export function runNow({ inbox, now }: App, { runs }: JobFiles) {
  const askedAt = new WeakMap<CronJob, number>();

  /** The runs that have been asked for, are queued, or are in a turn. */
  async function underWay({ id }: CronJob): Promise<{ version?: string }[]> {
    // Read first, since a run moves from there to the inbox.
    const asked = runs.askedFor().filter(({ job }) => job === id);
    const queued = await inbox.unfinished(keyFor("cron", id));
    return [...asked.map(() => ({})), ...queued.flatMap(({ data }) => data.from.schedule ?? [])];
  }

  /** After an edit it always runs, since an edit makes a new `CronJob` with a new version. */
  async function start(job: CronJob): Promise<void> {
    const time = now().getTime();
    if (Math.abs(time - (askedAt.get(job) ?? 0)) < SAME_TAP_MS) return;
    askedAt.set(job, time);
    if (!(await underWay(job)).some(({ version }) => version === job.version)) runs.ask(job.id);
  }

  return { start, isRunning: async (job: CronJob) => (await underWay(job)).length > 0 };
}
