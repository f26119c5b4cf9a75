// What many scheduled jobs add to a tick of the server's clock.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, medians, report } from "./measure.ts";
import { load } from "./product.ts";

const SIZES = [100, 1000];

export async function crons(bench: Bench): Promise<void> {
  const { jobLibrary } = await load("src/features/crons/library.ts");
  const { runLog } = await load("src/features/crons/runs.ts");
  const { scheduler } = await load("src/features/crons/scheduler.ts");
  const { sqliteStore } = await load("src/base/store/index.ts");

  for (const [title, step] of [
    ["A tick in which no job is due", 0],
    ["A tick in which every job is due", 24 * 60 * 60 * 1000],
  ] as const) {
    const jobs = [];
    for (const size of SIZES) {
      const folder = join(bench.scratch, `crons-${size}-${step}`);
      writeJobs(folder, size);
      let time = Date.UTC(2031, 0, 1);
      let started = 0;
      const now = () => new Date(time);
      const store = await sqliteStore(join(folder, ".state/server.db"), { now });
      const tick = scheduler({
        library: jobLibrary({ crons_path: folder, agents_path: folder }, { warn: console.error }),
        runs: runLog(join(folder, ".state")),
        store,
        async start(job: { id: string }, id: string) {
          await store.queue("inbox").add({ id, lane: job.id, data: {} });
          started++;
        },
        now,
        warn: console.error,
      });
      await tick();
      jobs.push(async () => {
        [time, started] = [time + step, 0];
        const before = performance.now();
        await tick();
        if (started !== (step && size)) throw new Error(`${started} of ${size} jobs were started.`);
        return performance.now() - before;
      });
    }
    const [few = 0, many = 0] = await medians(jobs, 11);
    console.log(title);
    report("100 jobs", few);
    report("1,000 jobs", many, `${(many / few).toFixed(1)} times the line above`);
  }
}

function writeJobs(folder: string, size: number): void {
  for (let index = 0; index < size; index++) {
    mkdirSync(join(folder, `job-${index}`), { recursive: true });
    const keys = `schedule: ${index % 60} 9 * * *\ntimezone: Europe/Berlin`;
    writeFileSync(join(folder, `job-${index}`, "CRON.md"), `---\n${keys}\n---\nReport.\n`);
  }
}
