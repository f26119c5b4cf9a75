// Reads an agent's HEARTBEAT.md as a job that runs every half hour, by day, unless it says otherwise.
import * as z from "zod";
import { DEFINITION_LIMITS } from "../../config/limit-settings.ts";
import { describeError } from "../../lib/errors.ts";
import { parseDefinition } from "../../lib/front-matter.ts";
import type { Reading } from "../../lib/settings.ts";
import { localTime } from "../../lib/text.ts";
import { ALL_IS_WELL } from "./all-is-well.ts";
import { type CronJob, versionOf } from "./job.ts";
import { timingOf } from "./timing.ts";

const TIME = String.raw`([01]?\d|2[0-4])(?::([0-5]\d))?`;
const HOURS = new RegExp(`^${TIME} *(?:[-–]|to) *${TIME}$`, "i");

export const USUAL_HOURS = "09:00-22:00";

const INSTRUCTION = `Go through this list. If nothing needs attention, reply only ${ALL_IS_WELL}.\n\n`;

const frontMatter = z.object({
  every: z.string().default("30m"),
  active_hours: z.string().regex(HOURS, "must be like 9-22, or 08:30-17:00").default(USUAL_HOURS),
  timezone: z.string().optional(),
  enabled: z.boolean().default(true),
});

export const heartbeatId = (agent: string) => `heartbeat:${agent}`;
export const isHeartbeat = (id: string) => id.startsWith(heartbeatId(""));

export function parseHeartbeat(agent: string, text: string, file: string, reading: Reading) {
  const withLimits = { ...reading, limitKeys: DEFINITION_LIMITS };
  const { data, body } = parseDefinition(text, file, frontMatter, withLimits);
  const { every, timezone, active_hours } = data;
  const [, fromHour, fromMinute, toHour, toMinute] = HOURS.exec(active_hours) ?? [];
  const [from, to] = [timeOfDay(fromHour, fromMinute), timeOfDay(toHour, toMinute)];
  try {
    const { words, next } = timingOf({ every, timezone });
    const job: CronJob = {
      id: heartbeatId(agent),
      name: "Heartbeat",
      description: `What ${agent} keeps an eye on`,
      agent,
      every,
      timezone,
      reminder: false,
      one_off: false,
      // An empty checklist is not worth a call to the model.
      enabled: data.enabled && hasTasks(body),
      prompt: INSTRUCTION + body,
      timing: { words: `${words}, from ${from} to ${to}`, next },
      version: versionOf(text),
      zone: timezone,
      activeHours: { from, to },
    };
    return job;
  } catch (cause) {
    throw new Error(`${file}: ${describeError(cause)}`, { cause });
  }
}

export function isInActiveHours({ activeHours, zone }: CronJob, time: number): boolean {
  if (!activeHours) return true;
  const { from, to } = activeHours;
  const local = localTime(time, zone).slice(11, 16);
  return from < to ? from <= local && local < to : from <= local || local < to;
}

function timeOfDay(hour = "0", minute = "00"): string {
  return `${hour.padStart(2, "0")}:${minute}`;
}

export function checklistOf({ prompt }: Pick<CronJob, "prompt">): string {
  return prompt.slice(INSTRUCTION.length);
}

/** Headings and comments do not count. */
export function hasTasks(checklist: string): boolean {
  const rest = checklist.replace(/<!--.*?(-->|$)/gs, "").replace(/^#+ .*/gm, "");
  return /[\p{L}\p{N}]/u.test(rest);
}
