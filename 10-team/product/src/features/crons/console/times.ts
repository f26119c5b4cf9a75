// A job's times in words.
import { count, zone, zoneName } from "brine/console";
import type { JobCard } from "../shapes.ts";
import { fromPattern, intervalOf, UNITS } from "./repeat.ts";

/** With its weekday, by which a person can tell at a glance that a schedule is right. */
export function dayAndTime(time: string, timeZone = zone()): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = { weekday: "short", day: "numeric", month: "short", year } as const;
  return date.toLocaleString(undefined, { ...day, timeZone, hour: "2-digit", minute: "2-digit" });
}

export function timingInWords(job: JobCard): string {
  const { once, minutes, schedule = "", words, kind, zone: own } = job;
  const inZone = own ? ` (${zoneName(own)})` : "";
  if (once) return `Once, on ${dayAndTime(once.time, own)}${inZone}`;
  if (!minutes) return (patternInWords(schedule) ?? words) + inZone;
  const { amount, unit } = intervalOf(minutes);
  const every = `Every ${amount === "1" ? UNITS[unit] : count(Number(amount), UNITS[unit])}`;
  const activeHours = kind === "heartbeat" ? words.slice(words.indexOf(",")) : "";
  return every + activeHours + inZone;
}

/** Shorter than the server's words, for the patterns that the form offers. */
function patternInWords(pattern: string): string | undefined {
  const { kind, time, dayOfMonth } = fromPattern(pattern);
  if (kind === "daily") return `Every day at ${time}`;
  if (kind === "weekdays") return `Monday to Friday at ${time}`;
  if (kind !== "monthly") return undefined;
  return `${dayOfMonth === "L" ? "The last day" : `Day ${dayOfMonth}`} of every month at ${time}`;
}

export function nextInWords({ next, enabled, zone: own }: JobCard): string {
  if (!next) return enabled ? "Never: its time has passed" : "Not while it is off";
  const time = dayAndTime(next.time) + (own && own !== zone() ? ", your time" : "");
  if (next.reason === "retry") return `${time}, to try again`;
  return next.reason === "pause" ? `${time}. It keeps failing, and is paused until then.` : time;
}
