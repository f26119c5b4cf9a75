// The ranges of days that the usage view offers. A day is written as 2026-01-31.
import { zone } from "brine/console";

const DAY_MS = 86_400_000;

export const RANGES = {
  "1": "Today",
  "7": "7 days",
  "30": "30 days",
  "90": "90 days",
  "365": "365 days",
  month: "This month",
  "last-month": "Last month",
};
export type RangeName = keyof typeof RANGES;

/** The range as GET /usage takes it. */
export function queryFor(range: RangeName): Record<string, string> {
  if (range !== "month" && range !== "last-month") return { days: range };
  // The Canadian format is the ISO one.
  const today = new Date().toLocaleDateString("en-CA", { timeZone: zone() });
  const firstOfMonth = Date.parse(`${today.slice(0, 7)}-01`);
  const to = range === "month" ? today : new Date(firstOfMonth - DAY_MS).toISOString().slice(0, 10);
  return { to, days: to.slice(8) };
}

export function dateOf(day: string): string {
  const year = day.startsWith(`${new Date().getFullYear()}`) ? undefined : "numeric";
  return new Date(day).toLocaleDateString(undefined, {
    timeZone: "UTC",
    year,
    month: "short",
    day: "numeric",
  });
}
