// Merges a trusted project's .brine/config.yaml into the user's config.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type * as z from "zod";
import { CONFIG_LIMITS, SAFEGUARDS } from "../../config/limit-settings.ts";
import { isMap } from "../../lib/json.ts";
import { findEntry } from "../../lib/paths.ts";
import { parseSettings } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { Project } from "./index.ts";

/** An allowlist, so that a project cannot set a key that is added to the config later. */
const MAY_SET = [
  "default_agent",
  "limits",
  "compaction",
  "compact_threshold",
  "compact_micro_age",
  "llm.model",
  "llm.max_tokens",
  "llm.temperature",
  "llm.thinking",
  "enabled_models",
  "packages",
];

export function withProjectSettings<Config>(
  config: Config,
  { trusted }: Project,
  schema: z.ZodType<Config>,
  warn: (text: string) => void,
): Config {
  const file = trusted && findEntry(join(trusted, ".brine"), "config.yaml", "config.yml");
  if (!file) return config;

  function merge(base: unknown, written: unknown, key: string, allowed: boolean): unknown {
    const mayDescend = MAY_SET.some((path) => key === "" || path.startsWith(`${key}.`));
    if (!allowed && !mayDescend) {
      const problem = `${file}: a project cannot set ${key}. Move it to config.user.yaml.`;
      if (restricts(key, written) && !isDeepStrictEqual(base, written)) throw new Error(problem);
      warn(problem);
      return base;
    }
    if (!isMap(written) || !isMap(base)) return written;
    const merged = { ...base };
    for (const [name, value] of Object.entries(written)) {
      const path = key ? `${key}.${name}` : name;
      merged[name] = merge(base[name], value, path, allowed || MAY_SET.includes(path));
    }
    return merged;
  }

  // No environment is passed, so that a project cannot read a secret through `${NAME}`.
  const complete = (written: unknown) => merge(config, written, "", false);
  const reading = { warn, complete, limitKeys: CONFIG_LIMITS };
  return parseSettings(readTextFile(file), file, schema, reading);
}

/** Ignoring such a setting would be less safe than the project asks for, so it is an error. */
function restricts(key: string, written: unknown): boolean {
  if (key === "tools") return /:"(deny|ask)"/.test(JSON.stringify(written));
  return SAFEGUARDS.includes(key) && written !== false;
}
