// The latest one-off jobs that have run. Their files are removed, so this list is where they can be seen.
import * as z from "zod";
import { replaceFile } from "../../lib/atomic.ts";
import { readJsonLines } from "../../lib/json-file.ts";
import type { CronJob } from "./job.ts";
import { type Run, runFields } from "./runs.ts";

const VERSION = 1;
const KEPT = 50;

const jobFields = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  prompt: z.string(),
  reminder: z.boolean(),
  agent: z.string().optional(),
  to: z.string().optional(),
  created_by: z.string().optional(),
  deliver_to: z.object({ platform: z.string(), chat: z.string(), group: z.boolean() }).optional(),
});
const line = z.object({ version: z.literal(VERSION), job: jobFields, run: runFields });

export type JobSummary = z.infer<typeof jobFields>;

/** Hold the jobs' lock to change the list. */
export function finishedJobs(file: string) {
  /** Oldest first. */
  const list = () => readJsonLines(file, line, VERSION);
  const without = (run: string) => list().filter((each) => each.run.id !== run);

  function save(lines: object[]): void {
    replaceFile(file, lines.map((each) => `${JSON.stringify(each)}\n`).join(""), 0o600);
  }

  /** Idempotent for each run. */
  function add(job: CronJob, run: Run): void {
    const added = line.parse({ version: VERSION, job, run });
    save([...without(run.id), added].slice(-KEPT));
  }

  return { list, add, remove: (run: string) => save(without(run)) };
}
