// A job is a CRON.md: when to run in its front matter, and what to do in its body.
import { hash } from "node:crypto";
import * as z from "zod";
import { type Place, TERMINAL } from "../../../../src/core/sender.ts";
import { DEFINITION_LIMITS } from "../../config/limit-settings.ts";
import { describeError } from "../../lib/errors.ts";
import { parseDefinition } from "../../lib/front-matter.ts";
import type { Reading } from "../../lib/settings.ts";
import { excerpt } from "../../lib/text.ts";
import { type Timing, timingOf } from "./timing.ts";

const frontMatter = z.object({
  name: z.string().optional(),
  description: z.string().default(""),
  agent: z.string().optional(),
  schedule: z.string().optional(),
  at: z.string().optional(),
  every: z.string().optional(),
  timezone: z.string().optional(),
  /** The body is sent as it is, and no model is called. */
  reminder: z.boolean().default(false),
  /** Whom a reminder is for, by name or identity, if not for the chat that made it. */
  to: z.string().optional(),
  one_off: z.boolean().optional(),
  enabled: z.boolean().default(true),
  /** Set if outside text may have dictated the job's text, which is then kept from the model. */
  outside: z.boolean().optional(),
  // The tools write these three. A job without them is the owner's, and goes to the default chat.
  since: z.iso.datetime({ offset: true, error: "must be like 2031-01-31T09:30:00Z" }).optional(),
  created_by: z
    .string()
    .regex(/^\w+:./, "must be like platform:123")
    .overwrite((identity) => identity.replace(/^\w+/, (platform) => platform.toLowerCase()))
    .optional(),
  deliver_to: z
    .object({
      platform: z.string().toLowerCase(),
      chat: z.string(),
      thread: z.string().optional(),
      group: z.boolean().default(false),
    })
    .optional(),
});

export interface CronJob extends z.infer<typeof frontMatter> {
  id: string;
  name: string;
  one_off: boolean;
  /** The body: a prompt for the model, or a reminder's words. */
  prompt: string;
  timing: Timing;
  /** Changes whenever the file does. */
  version: string;
  /** The zone that its times are in, also if its file names none. Undefined for the machine's. */
  zone?: string;
  /** For a heartbeat, as `09:00`. A due time outside these is skipped. */
  activeHours?: { from: string; to: string };
}

export function parseJob(id: string, text: string, file: string, reading: Reading): CronJob {
  // Anyone may name a job, so `${NAME}` must not be a way to read the environment.
  const { data, body } = parseDefinition(text, file, frontMatter, {
    warn: reading.warn,
    limitKeys: DEFINITION_LIMITS,
  });
  try {
    if (!body) {
      const missing = data.reminder ? "message" : "prompt";
      throw new Error(`The job has no ${missing}. Write one below the front matter.`);
    }
    if (data.to && !data.reminder) {
      throw new Error("Only a reminder can be sent to someone else. Make it one, or leave to out.");
    }
    return {
      ...data,
      id,
      name: excerpt(data.name ?? id, 80),
      one_off: data.one_off ?? data.at !== undefined,
      prompt: body,
      zone: data.timezone,
      timing: timingOf(data),
      version: versionOf(text),
    };
  } catch (cause) {
    throw new Error(`${file}: ${describeError(cause)}`, { cause });
  }
}

/** The body and the `reminder` key for a new prompt or message. With neither, both stay as they are. */
export function bodyFrom(prompt?: string | null, message?: string | null) {
  if (prompt && message) {
    throw new Error("Give message for a reminder, or prompt for work by the model, and not both.");
  }
  if (message) return { body: message, keys: { reminder: true } };
  return prompt ? { body: prompt, keys: { reminder: undefined } } : { keys: {} };
}

/** A job that names no creator is the owner's. */
export function creatorOf({ created_by }: CronJob) {
  const [platform = TERMINAL.platform, user = TERMINAL.user] = created_by?.split(/:(.*)/) ?? [];
  return { platform, user };
}

export function versionOf(text: string): string {
  return hash("sha256", text).slice(0, 16);
}

export function isSamePlace(first: Place | undefined, second: Place): boolean {
  return first?.platform === second.platform && first.chat === second.chat;
}
