// Records each call, and keeps the day's running totals. Every process on the workspace adds to it.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { USUAL_CACHE } from "../../core/prices.ts";
import { addDays, type Span, spanOf } from "../../lib/days.ts";
import { appendJsonLine } from "../../lib/json-file.ts";
import {
  type DayFile,
  fileOf,
  filesIn,
  namesAround,
  parseLines,
  type Spending,
  timeOf,
  VERSION,
} from "./lines.ts";
import { add, emptyTotals, type Tokens, type Totals, totalsOf } from "./totals.ts";

export interface Day {
  totals: Totals;
  /** Unattended work. `tokens` counts only the calls that have no price. */
  accounts: Map<string, { usd: number; tokens: number }>;
}

interface RunningDay extends Day {
  day: string;
  zone?: string;
  span: Span;
  /** The files that may hold the day's calls, each with how many of its bytes have been counted. */
  files: (DayFile & { read: number })[];
}

export type Ledger = ReturnType<typeof ledger>;

export function ledger(folder: string) {
  /** The budget is checked before every call, so only what is new in each file is read. */
  let running: RunningDay | undefined;

  function startDay(day: string, zone?: string): RunningDay {
    const span = spanOf(day, day, zone);
    const { first, last } = namesAround(span);
    const files = [];
    for (let name = first; name <= last; name = addDays(name, 1)) {
      files.push({ ...fileOf(folder, name), read: 0 });
    }
    return { day, zone, span, files, totals: emptyTotals(), accounts: new Map() };
  }

  /** A call belongs to a day by its time, so a change of zone neither loses nor repeats one. */
  function ofDay(day: string, zone?: string): Day {
    if (running?.day !== day || running.zone !== zone) running = startDay(day, zone);
    const { span, files } = running;
    for (const file of files) {
      const { lines, end } = readFrom(file, file.read);
      if (end < file.read) {
        running = undefined;
        return ofDay(day, zone);
      }
      for (const spent of lines) {
        const time = timeOf(spent, file);
        if (time >= span.start && time < span.end) addToDay(running, spent);
      }
      file.read = end;
    }
    return running;
  }

  /** If it throws, this process still counts the call, so a full disk lifts no limit. */
  function record(spent: Spending, day: string, zone?: string): void {
    try {
      appendJsonLine(fileOf(folder, day).path, { version: VERSION, ...spent });
    } catch (error) {
      addToDay(ofDay(day, zone), spent);
      throw error;
    }
  }

  /** `firstDay` is the day that the session began, in any zone. */
  function ofSession(id: string, firstDay: string): Totals {
    const earliest = addDays(firstDay, -2);
    const totals = emptyTotals();
    for (const file of filesIn(folder).filter(({ day }) => day >= earliest)) {
      const lines = parseLines(linesWith(id, readFileSync(file.path)), file);
      for (const spent of lines) if (spent.session === id) add(totals, totalsOf(spent));
    }
    return totals;
  }

  return { record, ofDay, ofSession };
}

function addToDay({ totals, accounts }: Day, spent: Spending): void {
  add(totals, totalsOf(spent));
  if (!spent.account) return;
  const account = accounts.get(spent.account) ?? { usd: 0, tokens: 0 };
  if (spent.usd === undefined) account.tokens += weightedInput(spent) + spent.output;
  else account.usd += spent.usd;
  accounts.set(spent.account, account);
}

/** A request's tokens, each weighted by what it costs against ordinary input. */
function weightedInput({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead * USUAL_CACHE.cacheRead + cacheWrite * USUAL_CACHE.cacheWrite;
}

/** A session can be months old, and a search is much quicker than parsing every line since. */
function linesWith(text: string, bytes: Buffer): string[] {
  if (!bytes.includes(text)) return [];
  return String(bytes)
    .split("\n")
    .filter((line) => line.includes(text));
}

/** The whole lines from an offset on. `end` is less than `start` if the file has shrunk. */
function readFrom(file: DayFile, start: number): { lines: Spending[]; end: number } {
  if (!existsSync(file.path)) return { lines: [], end: 0 };
  const descriptor = openSync(file.path, "r");
  try {
    const { size } = fstatSync(descriptor);
    if (size < start) return { lines: [], end: 0 };
    const bytes = Buffer.alloc(size - start);
    readSync(descriptor, bytes, 0, bytes.length, start);
    const whole = bytes.lastIndexOf("\n") + 1;
    const lines = parseLines(bytes.toString("utf8", 0, whole).split("\n"), file);
    return { lines, end: start + whole };
  } finally {
    closeSync(descriptor);
  }
}
