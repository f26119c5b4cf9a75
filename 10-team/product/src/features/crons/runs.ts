// The run log: a JSON Lines file for each job, so that a plain `chat` can read it too. A run has a line
// for each of its turns, and the last of them gives its status.
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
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

const line = z.object({
  version: z.literal([1, VERSION]),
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
});
export type Run = Omit<z.infer<typeof line>, "version">;

/** How one turn of a run ended. */
export type Outcome = Pick<Run, "turn" | "status" | "text" | "retry_at" | "outside">;

export type RunLog = ReturnType<typeof runLog>;

export function runLog(folder: string) {
  const asked = join(folder, "asked");
  const withLock = takingTurns(join(folder, "runs.lock"));
  const fileOf = (job: string) => join(folder, `${encodeURIComponent(job)}.jsonl`);
  const textOf = (run: Run) => `${JSON.stringify({ version: VERSION, ...run })}\n`;

  const linesOf = (job: string): Run[] => readJsonLines(fileOf(job), line, VERSION);

  /** Idempotent: the same outcome of the same turn is logged once. */
  function record(job: string, run: Run): Promise<void> {
    return withLock(async () => {
      const lines = linesOf(job);
      const same = lines.filter(({ id, turn }) => id === run.id && turn === run.turn);
      if (same.some(({ status }) => status === run.status)) return;
      const runs = latestOf(lines);
      if (runs.length < 2 * KEPT) {
        // Start a new line, in case a crash left the last one incomplete.
        appendFileSync(fileOf(job), `\n${textOf(run)}`, { mode: 0o600 });
      } else {
        const kept = new Set([...runs.slice(1 - KEPT), run].map(({ id }) => id));
        const left = [...lines, run].filter(({ id }) => kept.has(id));
        replaceFile(fileOf(job), left.map(textOf).join(""));
      }
    });
  }

  /** Asks the server, which may be another process, to run a job now. The request is an empty file. */
  function ask(job: string): void {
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
    /** The last line of each run, oldest first. */
    of: (job: string) => latestOf(linesOf(job)),
    /** Every line of one run. */
    historyOf: ({ job, run }: Schedule) => linesOf(job).filter(({ id }) => id === run),
    record,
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
    text: asLogged(outcome.text),
    definition: version,
    to: to && { platform: to.platform, chat: to.chat },
  };
}

export const asLogged = (text: string) => excerpt(text, MOST_LOGGED);
export const succeeded = ({ status }: Pick<Run, "status">) =>
  status === "ok" || status === "silent";
