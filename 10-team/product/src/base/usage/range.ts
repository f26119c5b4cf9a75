// Reads which days a report is to cover.
import { addDays } from "../../lib/days.ts";
import { excerpt } from "../../lib/text.ts";

/** Both days are included. */
export interface Range {
  from: string;
  to: string;
}

export const RANGES =
  "today, yesterday, week, month, year, 90d, 2026, 2026-12, 2026-12-24 or 2026-12-01..2026-12-24";
const LATEST_DAYS = new Map(Object.entries({ today: 1, week: 7, month: 30, year: 365 }));
const DATE = /^(2\d{3})(?:-(\d\d)(?:-(\d\d))?)?$/;

export function latestDays(days: number, today: string): Range {
  return { from: addDays(today, 1 - days), to: today };
}

export function parseRange(typed: string, today: string): Range {
  const text = typed.trim().toLowerCase();
  const days = LATEST_DAYS.get(text) ?? Number(/^(\d{1,4})d$/.exec(text)?.[1]);
  if (days > 0) return latestDays(days, today);
  if (text === "yesterday") return latestDays(1, addDays(today, -1));

  const [first = "", last = first, ...more] = text.split("..");
  const [from, to] = [daysOf(first)?.from, daysOf(last)?.to];
  if (!from || !to || more.length > 0) {
    throw new Error(`"${excerpt(typed, 40)}" is not a range of days. Write ${RANGES}.`);
  }
  if (from > to) throw new Error(`${from} comes after ${to}. Write the earlier day first.`);
  return { from, to };
}

/** The days of a year, a month or a date. Undefined if the calendar has no such one. */
function daysOf(text: string): Range | undefined {
  const [, year, month, day] = DATE.exec(text) ?? [];
  const from = `${year}-${month ?? "01"}-${day ?? "01"}`;
  // `Date` takes 30 February as a day in March.
  if (!year || addDays(from, 0) !== from) return undefined;
  if (day) return { from, to: from };
  if (!month) return { from, to: `${year}-12-31` };
  const nextMonth = `${addDays(from, 31).slice(0, 7)}-01`;
  return { from, to: addDays(nextMonth, -1) };
}
