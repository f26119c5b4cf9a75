// A job's times in words.
import { count, zone } from "brine/console";
import type { JobCard } from "../shapes.ts";
import { intervalOf, UNITS } from "./repeat.ts";

/** With its weekday, by which a person can tell at a glance that a schedule is right. */
export function dayAndTime(time: string, timeZone = zone()): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = { weekday: "short", day: "numeric", month: "short", year } as const;
  return date.toLocaleString(undefined, { ...day, timeZone, hour: "2-digit", minute: "2-digit" });
}

export const zoneName = (name: string) => name.replaceAll("_", " ");

export function timingInWords({ once, minutes, words, kind, zone: own }: JobCard): string {
  const inZone = own ? ` (${zoneName(own)})` : "";
  if (once) return `Once, on ${dayAndTime(once.time, own)}${inZone}`;
  if (!minutes) return words + inZone;
  const { amount, unit } = intervalOf(minutes);
  const every = `Every ${amount === "1" ? UNITS[unit] : count(Number(amount), UNITS[unit])}`;
  const activeHours = kind === "heartbeat" ? words.slice(words.indexOf(",")) : "";
  return every + activeHours + inZone;
}

export function nextInWords({ next, enabled }: JobCard): string {
  if (!next) return enabled ? "Never: its time has passed" : "Not while it is off";
  const time = dayAndTime(next.time);
  if (next.reason === "retry") return `${time}, to try again`;
  return next.reason === "pause" ? `${time}. It keeps failing, and is paused until then.` : time;
}
