// The workspace's config.user.yaml, and the choice of a model from it.
import { join } from "node:path";
import * as z from "zod";
import { type Env, isBorrowed } from "../lib/env.ts";
import { findEntry } from "../lib/paths.ts";
import { parseSettings, type Reading } from "../lib/settings.ts";
import { readTextFile } from "../lib/text-file.ts";
import { folderSettings } from "./folders.ts";
import { limitSettings } from "./limits.ts";

export const llmSettings = z.object({
  provider: z.enum(["anthropic"]).optional(),
  model: z.string().optional(),
  api_key: z.string().optional(),
  api_base: z.url({ protocol: /^https?$/ }).optional(),
  max_tokens: z.int().positive().optional(),
  temperature: z.number().min(0).max(2).optional(),
});
export type LlmSettings = z.infer<typeof llmSettings>;

export const coreSettings = {
  llm: llmSettings.default({}),
  default_agent: z.string().default("pickle"),
  limits: limitSettings.prefault({}),
  ...folderSettings,
};
export type CoreConfig = z.infer<z.ZodObject<typeof coreSettings>>;

export function readConfig<Config>(workspace: string, schema: z.ZodType<Config>, reading: Reading) {
  const file = findEntry(workspace, "config.user.yaml", "config.user.yml");
  const misnamed = !file && findEntry(workspace, "config.yaml", "config.user.yaml.txt");
  if (misnamed) reading.warn(`${misnamed} is not read. Name it config.user.yaml.`);
  const text = file ? readTextFile(file) : "";
  return parseSettings(text, file ?? join(workspace, "config.user.yaml"), schema, reading);
}

/** Which model to call, where, and how. */
export interface Llm extends Omit<LlmSettings, "provider"> {
  provider: "anthropic" | "practice";
  model: string;
  max_tokens: number;
}

/** Later layers win over earlier ones, and flags win over all. */
export function chooseLlm(
  env: Env,
  layers: LlmSettings[],
  flags: { model?: string; practice?: boolean },
): Llm {
  const given = layers.flatMap(Object.entries).filter(([, value]) => value !== undefined);
  const chosen: LlmSettings = Object.fromEntries(given);
  const api_key = chosen.api_key ?? env.ANTHROPIC_API_KEY?.trim();
  // A server of your own, named in the config, may need no key.
  const reachable = Boolean(api_key || chosen.api_base);
  // A borrowed address is only for the key that came with it, and not for an agent's own.
  const ignored = chosen.api_key && isBorrowed(env, "ANTHROPIC_BASE_URL");
  return {
    ...chosen,
    provider: reachable && !flags.practice ? (chosen.provider ?? "anthropic") : "practice",
    model: flags.model || chosen.model || "claude-sonnet-5-6",
    max_tokens: chosen.max_tokens ?? 32_000,
    api_key,
    api_base: chosen.api_base ?? (ignored ? undefined : env.ANTHROPIC_BASE_URL?.trim()),
  };
}
