// The `transcription` section of the config.
import * as z from "zod";
import { STRICT } from "../../lib/settings.ts";

/** Strict, since if `api_base` were ignored, its key and the recordings would go to OpenAI. */
export const transcription = z
  .object({
    api_base: z.url({ protocol: /^https?$/ }).optional(),
    api_key: z.string().optional(),
    model: z.string().optional(),
    usd_per_minute: z.number().min(0).optional(),
    max_minutes: z.number().positive().default(25),
    user_minutes: z.number().min(0).default(30),
  })
  .meta(STRICT);
export type Settings = z.infer<typeof transcription>;

export interface VoiceConfig {
  transcription: Settings;
}
