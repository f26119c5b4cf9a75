// An agent's HEARTBEAT.md is a job like any other, with its timing filled in.
import * as z from "zod";
import { DEFINITION_LIMITS } from "../../config/limit-settings.ts";
import { ALL_IS_WELL } from "../../core/answer.ts";
import { describeError } from "../../lib/errors.ts";
import { parseDefinition } from "../../lib/front-matter.ts";
import type { Reading } from "../../lib/settings.ts";
import { type CronJob, versionOf } from "./job.ts";
import { timingOf, wallTime } from "./timing.ts";

const TIME = String.raw`([01]?\d|2[0-4])(?::([0-5]\d))?`;
const HOURS = new RegExp(`^${TIME} *(?:[-–]|to) *${TIME}$`, "i");

const frontMatter = z.object({
  every: z.string().default("30m"),
  active_hours: z.string().regex(HOURS, "must be like 9-22, or 08:30-17:00").default("9-22"),
  timezone: z.string().optional(),
  enabled: z.boolean().default(true),
});

export const heartbeatId = (agent: string) => `heartbeat:${agent}`;
export const isHeartbeat = (id: string) => id.startsWith(heartbeatId(""));

export function parseHeartbeat(agent: string, text: string, file: string, reading: Reading) {
  const { data, body } = parseDefinition(text, file, frontMatter, {
    ...reading,
    limitKeys: DEFINITION_LIMITS,
  });
  const { every, timezone, active_hours } = data;
  const [, fromHour, fromMinute, toHour, toMinute] = HOURS.exec(active_hours) ?? [];
  const [from, to] = [clockFace(fromHour, fromMinute), clockFace(toHour, toMinute)];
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
      // A list with nothing on it is not worth a call to the model.
      enabled: data.enabled && /[\p{L}\p{N}]/u.test(withoutScaffolding(body)),
      prompt: `Go through this list. If nothing needs attention, reply only ${ALL_IS_WELL}.\n\n${body}`,
      timing: { words: `${words}, from ${from} to ${to}`, next },
      version: versionOf(text),
      isAwake(time) {
        const face = wallTime(time, timezone).slice(11, 16);
        return from < to ? from <= face && face < to : from <= face || face < to;
      },
    };
    return job;
  } catch (cause) {
    throw new Error(`${file}: ${describeError(cause)}`, { cause });
  }
}

function clockFace(hour = "0", minute = "00"): string {
  return `${hour.padStart(2, "0")}:${minute}`;
}

function withoutScaffolding(body: string): string {
  return body.replace(/<!--.*?(-->|$)/gs, "").replace(/^#+ .*/gm, "");
}
