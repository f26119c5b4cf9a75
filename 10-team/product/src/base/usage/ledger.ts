// What each call to a model used, in a file for each day. Every process on the workspace adds to it.
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { USUAL_CACHE } from "../../core/prices.ts";
import { parseJson } from "../../lib/json.ts";
import { appendJsonLine } from "../../lib/json-file.ts";
import { entriesOf } from "../../lib/paths.ts";

const VERSION = 1;
const amount = z.number().min(0);
const line = z.object({
  version: z.literal(VERSION),
  time: z.string(),
  session: z.string(),
  model: z.string(),
  input: amount,
  output: amount,
  cacheRead: amount,
  cacheWrite: amount,
  /** Absent if the model's price is not known. */
  usd: amount.optional(),
  /** Set for unattended work: `jobs`, `learning`, or `user:` and an identity. */
  account: z.string().optional(),
  /** The server reported no usage, so the tokens are Brine's own estimate. */
  estimated: z.boolean().optional(),
});
export type Spending = Omit<z.infer<typeof line>, "version">;

export type Totals = ReturnType<typeof emptyTotals>;

function emptyTotals() {
  return { calls: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, usd: 0, unpriced: 0 };
}

function add(totals: Totals, spent: Spending): void {
  for (const key of ["input", "output", "cacheRead", "cacheWrite"] as const)
    totals[key] += spent[key];
  totals.calls++;
  totals.usd += spent.usd ?? 0;
  if (spent.usd === undefined) totals.unpriced++;
}

export type Tokens = Pick<Spending, "input" | "output" | "cacheRead" | "cacheWrite">;

export function tokensIn({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** A request's tokens, each weighted by what it costs against ordinary input. */
function weightedInput({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead * USUAL_CACHE.cacheRead + cacheWrite * USUAL_CACHE.cacheWrite;
}

export interface Day {
  totals: Totals;
  /** Unattended work. `tokens` counts only the calls that have no price. */
  accounts: Map<string, { usd: number; tokens: number }>;
}

function addToDay({ totals, accounts }: Day, spent: Spending): void {
  add(totals, spent);
  if (!spent.account) return;
  const account = accounts.get(spent.account) ?? { usd: 0, tokens: 0 };
  if (spent.usd === undefined) account.tokens += weightedInput(spent) + spent.output;
  else account.usd += spent.usd;
  accounts.set(spent.account, account);
}

export function ledger(folder: string) {
  const fileOf = (day: string) => join(folder, `${day}.jsonl`);
  /** The budget is checked before every call, so only what is new in the day's file is read. */
  let running = startOf("");

  function startOf(day: string): Day & { day: string; read: number } {
    return { day, read: 0, totals: emptyTotals(), accounts: new Map() };
  }

  function ofDay(day: string): Day {
    if (running.day !== day) running = startOf(day);
    const { lines, end } = readFrom(fileOf(day), running.read);
    if (end < running.read) {
      running.day = "";
      return ofDay(day);
    }
    for (const spent of lines) addToDay(running, spent);
    running.read = end;
    return running;
  }

  return {
    /** If it throws, this process still counts the call, so a full disk lifts no limit. */
    record(day: string, spent: Spending): void {
      try {
        appendJsonLine(fileOf(day), { version: VERSION, ...spent });
      } catch (error) {
        addToDay(ofDay(day), spent);
        throw error;
      }
    },

    ofDay,

    ofSession(id: string, firstDay: string): Totals {
      const totals = emptyTotals();
      for (const name of entriesOf(folder).filter((name) => name >= firstDay)) {
        for (const spent of readFrom(join(folder, name), 0).lines)
          if (spent.session === id) add(totals, spent);
      }
      return totals;
    },
  };
}

/** The whole lines from an offset on. `end` is less than `start` if the file has shrunk. */
function readFrom(file: string, start: number): { lines: Spending[]; end: number } {
  if (!existsSync(file)) return { lines: [], end: 0 };
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    if (size < start) return { lines: [], end: 0 };
    const bytes = Buffer.alloc(size - start);
    readSync(descriptor, bytes, 0, bytes.length, start);
    const whole = bytes.lastIndexOf("\n") + 1;
    const values = bytes.toString("utf8", 0, whole).split("\n").filter(Boolean).map(parseJson);
    if (values.some((value) => Object(value).version > VERSION)) {
      throw new Error(`${file} was written by a newer Brine. Upgrade, or move that file away.`);
    }
    return {
      lines: values.flatMap((value) => line.safeParse(value).data ?? []),
      end: start + whole,
    };
  } finally {
    closeSync(descriptor);
  }
}
