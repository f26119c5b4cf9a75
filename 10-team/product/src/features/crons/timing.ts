// Computes when a job is due, from `schedule`, `at` or `every`. These are pure functions.
import { Cron, CronPattern } from "croner";
import { MINUTE, parseDuration } from "../../lib/duration.ts";
import { excerpt, localTime } from "../../lib/text.ts";

const LEAST_MINUTES = 5;
const LATE_MS = 2 * MINUTE;
const MINUTES_A_DAY = 24 * 60;

export interface TimingKeys {
  schedule?: string;
  at?: string;
  every?: string;
  timezone?: string;
  /** When the timing was set. No earlier time counts as missed, and `every` counts from here. */
  since?: string;
}

export interface Timing {
  /** The timing as a person reads it, such as "Every 2h". */
  words: string;
  /** The first due time that is later than `after`, in milliseconds. */
  next(after: number): number | undefined;
}

export function timingOf({ schedule, at, every, timezone, since }: TimingKeys): Timing {
  if ([schedule, at, every].filter(Boolean).length !== 1) {
    throw new Error("Give exactly one of schedule, at and every.");
  }
  checkZone(timezone);
  if (schedule) return byPattern(schedule, timezone);
  if (at) return once(at, timezone);
  return byInterval(every ?? "", since ? Date.parse(since) : 0);
}

/** The latest due time up to `time`. `first` is a due time that is known to be no later. */
export function lastDue({ next }: Timing, first: number, time: number): number {
  // A binary search, since a year can hold a hundred thousand due times.
  let [due, limit] = [first, time];
  let from = due;
  while (limit - due >= LEAST_MINUTES * MINUTE) {
    const found = next(from);
    if (found && found <= limit) due = found;
    else limit = from;
    from = Math.floor((due + limit) / 2);
  }
  return due;
}

export function isLate(due: number, time: number): boolean {
  return time - due > LATE_MS;
}

function byPattern(pattern: string, timezone?: string): Timing {
  // With this rule, a time that a clock change skips or repeats still comes exactly once.
  const options = { mode: "5-part", fixedTimeRule: "no-wildcard", timezone } as const;
  const refuse = (cause: string) => new Error(`The schedule "${excerpt(pattern, 40)}" ${cause}.`);
  const checked = Cron.validate(pattern, options);
  // croner would take a date for a pattern.
  if (!checked.valid || pattern.includes(":")) {
    const field = !checked.valid && checked.field;
    const cause = field ? ` in its ${field}` : "";
    throw refuse(`is not valid${cause}. Write minute, hour, day, month and weekday: 0 9 * * 1-5`);
  }
  const cron = new Cron(pattern, options);
  if (!cron.nextRun(new Date(0))) throw refuse("names a day that never comes. Choose another");
  if (closestMinutes(new CronPattern(pattern)) < LEAST_MINUTES) {
    throw refuse(`runs too often. Keep its times at least ${LEAST_MINUTES} minutes apart`);
  }
  const words = cron.describe()?.replace(/\.$/, "") ?? pattern;
  return {
    words: timezone ? `${words} (${timezone})` : words,
    next: (after) => cron.nextRun(new Date(after))?.getTime(),
  };
}

function closestMinutes({ hour, minute }: CronPattern): number {
  const times = hour.flatMap((inHour, hours) =>
    inHour ? minute.flatMap((set, minutes) => (set ? hours * 60 + minutes : [])) : [],
  );
  const tomorrow = (times[0] ?? 0) + MINUTES_A_DAY;
  return Math.min(...times.map((time, index) => (times[index + 1] ?? tomorrow) - time));
}

function once(written: string, timezone?: string): Timing {
  const iso = written
    .toUpperCase()
    .replace(/^(\S+) +(?=\d)/, "$1T")
    .replace(/T(?=\d:)/, "T0");
  const isTime = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:?\d\d)?$/.test(iso);
  // A day that does not exist must not roll over into the next month.
  const exists = isTime && Cron.validate(iso.slice(0, 16), { timezone: "UTC" }).valid;
  const time = exists ? new Cron(iso, { timezone }).getOnce()?.getTime() : undefined;
  if (time === undefined) {
    throw new Error(`"${excerpt(written, 40)}" is not a time. Write at like 2031-01-31 09:30.`);
  }
  return {
    words: `Once, at ${wallTime(time, timezone)}`,
    next: (after) => (after < time ? time : undefined),
  };
}

function byInterval(written: string, start: number): Timing {
  const step = parseDuration(written);
  const shown = excerpt(written, 40);
  if (!step) throw new Error(`"${shown}" is not a length of time. Write every like 30m or 2h.`);
  if (step < LEAST_MINUTES * MINUTE) throw new Error(`every must be ${LEAST_MINUTES}m or more.`);
  return {
    words: `Every ${written}`,
    next: (after) => start + Math.max(Math.floor((after - start) / step) + 1, 1) * step,
  };
}

function checkZone(timezone?: string): void {
  if (!timezone || Cron.validate("0 0 * * *", { timezone }).valid) return;
  throw new Error(`"${excerpt(timezone, 40)}" is not a time zone. Use a name like Europe/Berlin.`);
}

/** `2031-01-31 09:30`, with the zone's name if it is not this machine's. */
function wallTime(time: number, zone?: string): string {
  return zone ? `${localTime(time, zone)} ${zone}` : localTime(time);
}
