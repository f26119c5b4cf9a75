// The workspace's config.user.yaml, and the choice of a model from it.

import { join } from "node:path";
import * as z from "zod";
import { workspaceFor } from "../core/anthropic-workspace.ts";
import { keyNameOf, PROVIDER_NAMES, type ProviderName, providerOf } from "../core/providers.ts";
import { type Env, isBorrowed } from "../lib/env.ts";
import { findEntry } from "../lib/paths.ts";
import { parseSettings, type Reading } from "../lib/settings.ts";
import { readTextFile } from "../lib/text-file.ts";
import { folderSettings } from "./folders.ts";
import { SAFEGUARDS } from "./limit-settings.ts";
import { limitSettings } from "./limits.ts";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

/** These may be written under `llm`, or at the top of the config or of an AGENT.md. */
export const keepGoingSettings = z.object({
  compact_threshold: z.int().positive().optional(),
  compact_micro_age: z.int().positive().optional(),
  fallback_models: z.array(z.string()).optional(),
});

/** One session for each group, for each person in each group, or for everyone. */
export const dmScope = z.enum(["per-guild", "per-guild-peer", "main"]);

export const llmSettings = z.object({
  provider: z.enum(PROVIDER_NAMES).optional(),
  model: z.string().optional(),
  api_key: z.string().optional(),
  api_base: z.url({ protocol: /^https?$/ }).optional(),
  workspace_id: z.string().optional(),
  max_tokens: z.int().positive().optional(),
  temperature: z.number().min(0).max(2).optional(),
  thinking: z.enum(THINKING_LEVELS).optional(),
  context_window: z.int().positive().optional(),
  ...keepGoingSettings.shape,
});
export type LlmSettings = z.infer<typeof llmSettings>;

export const coreSettings = {
  llm: llmSettings.default({}),
  default_agent: z.string().default("pickle"),
  limits: limitSettings.prefault({}),
  ...folderSettings,
  ...keepGoingSettings.shape,
};
export type CoreConfig = z.infer<z.ZodObject<typeof coreSettings>>;

const CONFIG_NAMES = ["config.user.yaml", "config.user.yml"];
const SETS_LIMITS = new RegExp(`^(tools|limits|${SAFEGUARDS.join("|")}) *:`, "im");

export function configFiles(workspace: string): string[] {
  return CONFIG_NAMES.map((name) => join(workspace, name));
}

export function findConfig(workspace: string): string | undefined {
  return findEntry(workspace, ...CONFIG_NAMES);
}

export function readConfig<Config>(workspace: string, schema: z.ZodType<Config>, reading: Reading) {
  const file = findConfig(workspace);
  const misnamed = !file && findEntry(workspace, "config.yaml", "config.user.yaml.txt");
  if (misnamed) {
    const problem = `${misnamed} is not read. Name it config.user.yaml.`;
    const setsLimits = reading.limitKeys && SETS_LIMITS.test(readTextFile(misnamed));
    if (setsLimits) throw new Error(`${problem} Until then, its limits would have no effect.`);
    reading.warn(problem);
  }
  const text = file ? readTextFile(file) : "";
  return parseSettings(text, file ?? join(workspace, "config.user.yaml"), schema, reading);
}

/** Which model to call, where, and how. */
export interface ChosenLlm extends Omit<LlmSettings, "provider"> {
  provider: ProviderName | "practice";
  /** The provider that was asked for, even if the practice model is used instead. */
  wanted: ProviderName;
  model: string;
  max_tokens: number;
  /** Prefixes that are part of this router's model ids, and so do not select a provider. */
  routes?: ProviderName[];
}

/** What the user has chosen for one session. It wins over the agent's and the config's. */
export type Choices = Pick<LlmSettings, "provider" | "model" | "thinking">;

/** `claude-opus-5-6:high` is a model and a thinking level. `llama3:8b` is just a model. */
export function parseModel(id: string): Choices {
  const thinking = THINKING_LEVELS.find((level) => id.toLowerCase().endsWith(`:${level}`));
  return thinking ? { model: id.slice(0, id.lastIndexOf(":")), thinking } : { model: id };
}

/** `openai/gpt-6-luna` is a provider and a model. `meta-llama/llama-4` is just a model. */
export function parseProvider(
  { provider, model, ...rest }: LlmSettings,
  routes: ProviderName[] = [],
): LlmSettings {
  const prefix = PROVIDER_NAMES.find((name) => model?.toLowerCase().startsWith(`${name}/`));
  // Routers' ids have the same form, so keep the prefix if another provider or an address is set.
  const isOurs = provider
    ? prefix === provider
    : !rest.api_base && !routes.some((name) => name === prefix);
  if (!prefix || !isOurs) return { provider, model, ...rest };
  const id = model?.slice(prefix.length + 1);
  // All of OpenRouter's ids have a slash, and `openrouter/auto` is one of them.
  return {
    provider: prefix,
    model: prefix === "openrouter" && !id?.includes("/") ? model : id,
    ...rest,
  };
}

/** The provider of a model that is named without one: the current one, unless it has no such model. */
export function likelyProvider(model: string | undefined, current: ProviderName): ProviderName {
  const hasNoClaude = ["openai", "gemini", "deepseek", "zai", "ollama"].includes(current);
  return hasNoClaude && model?.startsWith("claude-") ? "anthropic" : current;
}

const ALSO_ROUTER_PREFIXES: ProviderName[] = ["deepseek", "gemini"];

/** Later layers win over earlier ones. `spareKey` is used when nothing else gives a key. */
export function chooseLlm(
  env: Env,
  layers: LlmSettings[],
  flags: { practice?: boolean; spareKey?(provider: ProviderName): string | undefined },
): ChosenLlm {
  const chosen: LlmSettings = {};
  // A model, a key and an address belong to one provider, and must never be sent to another.
  const own: Partial<Record<ProviderName, LlmSettings>> = {};

  const spares = new Map<ProviderName, string | undefined>();
  function spareKey(name: ProviderName): string | undefined {
    // Cached, because each lookup checks a file and `chooseLlm` runs several times a round.
    if (!spares.has(name)) spares.set(name, flags.spareKey?.(name));
    return spares.get(name);
  }

  /** On a router, `deepseek/…` is the router's id, unless the user has a key for DeepSeek itself. */
  function routes(): ProviderName[] | undefined {
    const current = chosen.provider ?? "anthropic";
    const { router, env: prefix } = providerOf(current);
    if (!router && !own[current]?.api_base && !env[`${prefix}_BASE_URL`]) return undefined;
    return ALSO_ROUTER_PREFIXES.filter(
      (name) => !(name in own || env[keyNameOf(name)] || spareKey(name)),
    );
  }

  for (const layer of layers) {
    const { model, api_key, api_base, context_window, ...shared } = parseProvider(layer, routes());
    const { thinking = shared.thinking, model: id } = model ? parseModel(model) : {};
    Object.assign(chosen, withoutUndefined({ ...shared, thinking }));
    const name = chosen.provider ?? "anthropic";
    own[name] = {
      ...own[name],
      ...withoutUndefined({ model: id, api_key, api_base, context_window }),
    };
  }

  const wanted = chosen.provider ?? "anthropic";
  const { env: prefix, address, keyless } = providerOf(wanted);
  const { model = wanted === "anthropic" ? "claude-sonnet-5-6" : "", ...place } = own[wanted] ?? {};
  if (!model) throw new Error(`The provider ${wanted} needs a model. Set llm.model, or --model.`);
  const api_key = place.api_key ?? env[`${prefix}_API_KEY`]?.trim() ?? spareKey(wanted);
  // A server of your own, named in the config, may need no key.
  const reachable = Boolean(api_key || place.api_base || keyless);
  // An address from the .env of the folder where the command was typed gets only that file's key.
  const ignored = place.api_key && isBorrowed(env, `${prefix}_BASE_URL`);
  const fromEnv = ignored ? undefined : env[`${prefix}_BASE_URL`]?.trim();
  const workspace = chosen.workspace_id ?? env.ANTHROPIC_WORKSPACE_ID;
  return {
    ...chosen,
    workspace_id:
      wanted === "anthropic" ? workspaceFor(workspace, place.api_base ?? fromEnv, env) : undefined,
    provider: reachable && !flags.practice ? wanted : "practice",
    wanted,
    model,
    context_window: place.context_window,
    max_tokens: chosen.max_tokens ?? 32_000,
    api_key,
    api_base: place.api_base ?? fromEnv ?? address,
    routes: routes(),
  };
}

function withoutUndefined(settings: LlmSettings): LlmSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
