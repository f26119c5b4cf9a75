// A job's timing as a person chooses it, and the keys of CRON.md that stand for that choice.
import type { JobCard } from "../shapes.ts";

export const REPEATS = {
  once: "Once",
  daily: "Every day",
  weekdays: "Monday to Friday",
  weekly: "On certain days",
  monthly: "Every month",
  interval: "At an interval",
  pattern: "By a cron pattern",
};

export const UNITS = { m: "minute", h: "hour", d: "day", w: "week" };
const MINUTES_IN = { w: 10_080, d: 1440, h: 60, m: 1 };
const SIMPLE_PATTERN = /^(\d\d?) (\d\d?) (\*|L|\d\d?) \* (\*|1-5|[0-6](?:,[0-6])*)$/;

/** It holds a value for every kind, so that nothing typed is lost by looking at another kind. */
export interface Repeat {
  kind: keyof typeof REPEATS;
  /** As `2031-01-31T09:30`. */
  at: string;
  /** As `09:30`. */
  time: string;
  /** Sunday is 0. */
  days: number[];
  /** A number, or `L` for the last. */
  dayOfMonth: string;
  amount: string;
  unit: keyof typeof UNITS;
  pattern: string;
}

export type Timing = { at: string } | { schedule: string } | { every: string };

export function repeatOf(job: JobCard | undefined, zone: string): Repeat {
  const usual: Repeat = {
    ...{ kind: "once", at: `${tomorrowIn(zone)}T09:00`, time: "09:00", days: [1] },
    ...{ dayOfMonth: "1", amount: "1", unit: "h", pattern: job?.schedule ?? "0 9 * * 1-5" },
  };
  if (job?.once) return { ...usual, at: job.once.local, time: job.once.local.slice(11) };
  if (job?.minutes) return { ...usual, kind: "interval", ...intervalOf(job.minutes) };
  return job?.schedule ? { ...usual, ...fromPattern(job.schedule) } : usual;
}

export function intervalOf(minutes: number): Pick<Repeat, "amount" | "unit"> {
  const unit = (["w", "d", "h"] as const).find((each) => minutes % MINUTES_IN[each] === 0) ?? "m";
  return { amount: String(minutes / MINUTES_IN[unit]), unit };
}

export function fromPattern(pattern: string): Partial<Repeat> {
  const [, minute, hour, dayOfMonth, weekdays] = SIMPLE_PATTERN.exec(pattern) ?? [];
  if (!minute || !hour || !dayOfMonth || !weekdays) return { kind: "pattern" };
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (dayOfMonth !== "*") {
    const day = dayOfMonth.replace(/^0/, "");
    return weekdays === "*" ? { kind: "monthly", time, dayOfMonth: day } : { kind: "pattern" };
  }
  if (weekdays === "*") return { kind: "daily", time };
  if (weekdays === "1-5") return { kind: "weekdays", time };
  return { kind: "weekly", time, days: weekdays.split(",").map(Number) };
}

/** Undefined while a part of it is missing. */
export function timingOf(repeat: Repeat): Timing | undefined {
  const { kind, at, time, days, dayOfMonth, amount, unit, pattern } = repeat;
  if (kind === "once") return at ? { at: at.replace("T", " ") } : undefined;
  if (kind === "interval") return amount ? { every: amount + unit } : undefined;
  if (kind === "pattern") return pattern.trim() ? { schedule: pattern.trim() } : undefined;
  if (!time || (kind === "weekly" && days.length === 0)) return undefined;
  const [hour, minute] = time.split(":").map(Number);
  const dates = {
    daily: "* * *",
    weekdays: "* * 1-5",
    weekly: `* * ${days.toSorted().join(",")}`,
    monthly: `${dayOfMonth} * *`,
  };
  return { schedule: `${minute} ${hour} ${dates[kind]}` };
}

function tomorrowIn(timeZone: string): string {
  // Sweden writes dates as ISO 8601 does.
  return new Date(Date.now() + 86_400_000).toLocaleDateString("sv-SE", { timeZone });
}
