// The ledger's format: a line for each paid call, in a file for each day.

import { join } from "node:path";
import * as z from "zod";
import type { Span } from "../../lib/days.ts";
import { HOUR } from "../../lib/duration.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import { dayOf } from "../../lib/text.ts";

export const VERSION = 1;
const FILE_NAME = /^(\d{4}-\d\d-\d\d)\.jsonl$/;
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
  /** The identity of whoever started the work, or made the job. Older lines have none. */
  person: z.string().optional(),
  /** The id of the scheduled job. Older lines have none. */
  job: z.string().optional(),
});
export type Spending = Omit<z.infer<typeof line>, "version">;

export interface DayFile {
  path: string;
  day: string;
}

export const usageFolder = (workspace: string) => join(workspace, ".state", "usage");

export function fileOf(folder: string, day: string): DayFile {
  return { path: join(folder, `${day}.jsonl`), day };
}

/** Oldest first. */
export function filesIn(folder: string): DayFile[] {
  const days = entriesOf(folder).flatMap((name) => FILE_NAME.exec(name)?.[1] ?? []);
  return days.sort().map((day) => fileOf(folder, day));
}

/**
 * The names of the first and last files that may hold a call from a span. A file is named by the day
 * in whichever zone was set when it was written, and zones lie from 12 hours behind UTC to 14 ahead.
 */
export function namesAround({ start, end }: Span): { first: string; last: string } {
  return { first: dayOf(start - 12 * HOUR, "UTC"), last: dayOf(end + 14 * HOUR, "UTC") };
}

/** A line with no readable time still counts, in the middle of its file's day. */
export function timeOf({ time }: Spending, { day }: DayFile): number {
  return Date.parse(time) || Date.parse(day) + 12 * HOUR;
}

/** Skips a line that a crash has torn. */
export function parseLines(texts: string[], { path }: DayFile): Spending[] {
  const values = texts.filter(Boolean).map(parseJson);
  if (values.some((value) => Object(value).version > VERSION)) {
    throw new Error(`${path} was written by a newer ${NAME}. Upgrade, or move that file away.`);
  }
  return values.flatMap((value) => line.safeParse(value).data ?? []);
}
