// The `memory` section of the config. Its thresholds can also come from the environment.

import * as z from "zod";
import type { App } from "../../base/app.ts";
import { describeError } from "../../lib/errors.ts";
import { parseSettings } from "../../lib/settings.ts";

const thresholds = z.object({
  reflect_transcript_threshold: z.int().positive().optional(),
  dream_hour: z.int().min(0).max(23).optional(),
  dream_min_observations: z.int().min(0).optional(),
  dream_inactive_minutes: z.int().min(0).optional(),
  transcript_retention_days: z.int().positive().optional(),
});

const DEFAULTS = {
  reflect_transcript_threshold: 10,
  dream_hour: 2,
  dream_min_observations: 20,
  dream_inactive_minutes: 30,
  transcript_retention_days: 7,
};

const KEYS = Object.keys(DEFAULTS);
export const MEMORY_VARIABLES = KEYS.map((key) => key.toUpperCase());

const embeddings = z.object({
  api_base: z
    .url({ protocol: /^https?$/ })
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), "must hold no login. Put the key in api_key"),
  api_key: z.string().optional(),
  model: z.string().min(1),
});
export type EmbeddingSettings = z.infer<typeof embeddings>;

const section = thresholds.extend({
  enabled: z.boolean().default(true),
  /** False keeps notes and recall, and learns nothing by itself. */
  learn: z.boolean().default(true),
  /** How many bytes of lasting notes are given whole when a session opens. */
  notes_bytes: z.int().min(0).max(200_000).default(12_000),
  /** How many passages are recalled with each message. */
  recall: z.int().min(0).max(50).default(5),
  model: z.string().optional(),
  embeddings: embeddings.optional(),
  remove_old_chats: z.boolean().default(false),
});
export const memorySettings = { memory: section.prefault({}) };

export type MemoryApp = App<{ memory: z.infer<typeof section> }>;

/** Returns a function for the current settings: the config, then the environment, then the defaults. */
export function settingsReader({ config, env, warn }: MemoryApp) {
  const variables = () =>
    JSON.stringify(Object.fromEntries(KEYS.map((key) => [key, env[key.toUpperCase()]])));
  const parse = (text: string) => parseSettings(text, "The environment", thresholds, { warn() {} });
  let parsed = variables();
  let fromEnv = parse(parsed);

  return () => {
    const text = variables();
    try {
      if (text !== parsed) fromEnv = parse(text);
    } catch (error) {
      // After a /reload. At start, the same mistake is an error.
      warn(`${describeError(error)} The earlier values stay in use.`);
    }
    parsed = text;
    return { ...DEFAULTS, ...fromEnv, ...config.memory };
  };
}
