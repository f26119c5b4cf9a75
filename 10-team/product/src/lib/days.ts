// Calendar days, written as `2026-01-31`, and when each starts in a zone.
import { DAY } from "./duration.ts";
import { dayOf } from "./text.ts";
import { offsetAt } from "./zone-offset.ts";

/** From `start`, up to but not including `end`. Both are milliseconds since 1970. */
export interface Span {
  start: number;
  end: number;
}

export function addDays(day: string, days: number): string {
  return dayOf(Date.parse(day) + days * DAY, "UTC");
}

/** The days from `first` to `last`, both included. A day need not be 24 hours long. */
export function spanOf(first: string, last: string, zone?: string): Span {
  return { start: startOf(first, zone), end: startOf(addDays(last, 1), zone) };
}

/** Where the clocks change at midnight, that hour may be skipped, or come twice. */
function startOf(day: string, zone?: string): number {
  const midnight = Date.parse(day);
  const candidates = [midnight - DAY, midnight + DAY].map(
    (near) => midnight - offsetAt(near, zone),
  );
  return Math.min(...candidates.filter((time) => time + offsetAt(time, zone) >= midnight));
}
