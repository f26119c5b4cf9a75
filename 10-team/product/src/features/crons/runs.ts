// The run log: a JSON Lines file for each job, so that a plain `chat` can read it too. A run has a line
// for each of its turns, and the last of them gives its status.
import { hash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { unescape as unescaped } from "node:querystring";
import * as z from "zod";
import type { Schedule } from "../../../../src/core/sender.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { readJsonLines } from "../../lib/json-file.ts";
import { entriesOf } from "../../lib/paths.ts";
import { excerpt } from "../../lib/text.ts";

const VERSION = 2;
const KEPT = 100;
const MOST_LOGGED = 1000;

export const runFields = z.object({
  id: z.string(),
  /** The turn that this line reports. Version 1 has one line for each run, and no such field. */
  turn: z.string().optional(),
  time: z.string(),
  status: z.enum(["ok", "silent", "failed", "late", "waiting", "refused", "stopped", "skipped"]),
  text: z.string(),
  /** The version of the job that ran. */
  definition: z.string(),
  /** The chat that the result was for. A later job, from another chat, may have the same id. */
  to: z.object({ platform: z.string(), chat: z.string() }).optional(),
  /** When a failed run is to be tried again. */
  retry_at: z.string().optional(),
  /** Where outside text came from, if the run's session held some. */
  outside: z.string().optional(),
  session: z.string().optional(),
  /** Its job has been removed, so it is no run of a later job with the same id. */
  removed: z.boolean().optional(),
});
const line = runFields.extend({ version: z.literal([1, VERSION]) });
export type Run = z.infer<typeof runFields>;

/** How one turn of a run ended. */
export type Outcome = Pick<Run, "turn" | "status" | "text" | "retry_at" | "outside" | "session">;

export type RunLog = ReturnType<typeof runLog>;

/** `onRecorded` is called once for each line that is added. */
export function runLog(folder: string, onRecorded?: (job: string, run: Run) => void) {
  const asked = join(folder, "asked");
  const withLock = takingTurns(join(folder, "runs.lock"));
  const fileOf = (job: string) => join(folder, `${encodeURIComponent(job)}.jsonl`);
  const textOf = (run: Run) => `${JSON.stringify({ version: VERSION, ...run })}\n`;

  /** Holds a result that its line shortens, so that the log stays quick to read. */
  const resultFileOf = (job: string, run: string) =>
    join(folder, "results", `${hash("sha256", JSON.stringify([job, run])).slice(0, 32)}.md`);

  const linesOf = (job: string): Run[] => readJsonLines(fileOf(job), line, VERSION);
  const of = (job: string) => latestOf(linesOf(job)).filter(({ removed }) => !removed);

  const dropResult = (job: string, run: string) => rmSync(resultFileOf(job, run), { force: true });

  function keepResult(job: string, run: string, text: string): void {
    const file = resultFileOf(job, run);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, text, 0o600);
  }

  function wholeText(job: string, { id, text }: Run): string {
    const file = resultFileOf(job, id);
    return existsSync(file) ? readFileSync(file, "utf8") : text;
  }

  /** Idempotent: the same outcome of the same turn is logged once. */
  function record(job: string, given: Run): Promise<void> {
    return withLock(async () => {
      const lines = linesOf(job);
      const removed = given.removed || lines.findLast(({ id }) => id === given.id)?.removed;
      const run = { ...given, text: asLogged(given.text), removed };
      const same = lines.filter(({ id, turn }) => id === run.id && turn === run.turn);
      if (same.some(({ status }) => status === run.status)) return;
      if (run.text === given.text.trim()) dropResult(job, run.id);
      else keepResult(job, run.id, given.text);
      const runs = latestOf(lines);
      if (runs.length < 2 * KEPT) {
        // Start a new line, in case a crash left the last one incomplete.
        appendFileSync(fileOf(job), `\n${textOf(run)}`, { mode: 0o600 });
      } else {
        const kept = new Set([...runs.slice(1 - KEPT), run].map(({ id }) => id));
        const left = [...lines, run].filter(({ id }) => kept.has(id));
        replaceFile(fileOf(job), left.map(textOf).join(""));
        for (const { id } of runs) if (!kept.has(id)) dropResult(job, id);
      }
      onRecorded?.(job, run);
    });
  }

  /** Marks the runs so far as those of a job that has been removed. */
  async function markRemoved(job: string): Promise<void> {
    if (of(job).length === 0) return;
    await withLock(async () => {
      const marked = linesOf(job).map((run) => textOf({ ...run, removed: true }));
      replaceFile(fileOf(job), marked.join(""));
    });
  }

  /** The ids that have a log, whether or not their jobs still exist. */
  function loggedJobs(): string[] {
    const names = entriesOf(folder).flatMap((name) => /^(.+)\.jsonl$/.exec(name)?.[1] ?? []);
    return names.map((name) => unescaped(name));
  }

  /** Asks the server, which may be another process, to run a job now. The request is an empty file. */
  function ask(job: string): void {
    if (askedFor().some((each) => each.job === job)) return;
    mkdirSync(asked, { recursive: true, mode: 0o700 });
    replaceFile(join(asked, `${crypto.randomUUID()} ${encodeURIComponent(job)}`), "");
  }

  function askedFor() {
    return entriesOf(asked).flatMap((name) => {
      const [, id, job] = /^([\w-]+) (\S+)$/.exec(name) ?? [];
      const done = () => rmSync(join(asked, name), { force: true });
      return id && job ? { id, job: decodeURIComponent(job), done } : [];
    });
  }

  return {
    /** The last line of each run of the job that has this id now, oldest first. */
    of,
    /** Every line of one run. */
    historyOf: ({ job, run }: Schedule) => linesOf(job).filter(({ id }) => id === run),
    wholeText,
    record,
    markRemoved,
    loggedJobs,
    ask,
    askedFor,
  };
}

function latestOf(lines: Run[]): Run[] {
  const latest = new Map(lines.map((run) => [run.id, run]));
  return lines.filter((run) => latest.get(run.id) === run);
}

export function lineFor({ run, version, to }: Schedule, outcome: Outcome, time: Date): Run {
  return {
    id: run,
    time: time.toISOString(),
    ...outcome,
    definition: version,
    to: to && { platform: to.platform, chat: to.chat },
  };
}

export const asLogged = (text: string) => excerpt(text, MOST_LOGGED);
export const succeeded = ({ status }: Pick<Run, "status">) =>
  status === "ok" || status === "silent";
