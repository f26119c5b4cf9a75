// Holds the config and the environment that are in force, and replaces them on /reload.

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { CoreConfig } from "../config/config.ts";
import type { Env } from "../lib/env.ts";
import { live } from "../lib/live.ts";

interface Read<Config> {
  config: Config;
  env: Env;
}

export function currentSettings<Config extends CoreConfig>(
  first: Read<Config>,
  read: () => Read<Config>,
  schema: z.ZodObject,
) {
  let current = first;
  const fixed = Object.keys(schema.shape).filter((key) => {
    return z.globalRegistry.get(schema.shape[key])?.needsRestart;
  }) as (keyof Config & string)[];

  /** If `check` throws, the old settings stay in force. Returns what to tell the user. */
  function reload(check: () => void): string {
    const [old, fresh] = [current, read()];
    const stale = fixed.filter((key) => !isDeepStrictEqual(old.config[key], fresh.config[key]));
    for (const key of stale) fresh.config[key] = old.config[key];
    current = fresh;
    try {
      check();
    } catch (error) {
      current = old;
      throw error;
    }
    return stale.length > 0 ? `Reloaded. To apply ${stale.join(", ")}, restart.` : "Reloaded.";
  }

  return {
    config: live(() => current.config),
    limits: live(() => current.config.limits),
    env: live(() => current.env),
    reload,
  };
}
