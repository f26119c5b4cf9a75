// The API keys that a call may use: the main one, then those in keys.json. A failed key cools down.
import { existsSync } from "node:fs";
import type { Llm } from "../../../../src/core/model.ts";
import { workspaceFor } from "../../core/anthropic-workspace.ts";
import type { Fault, Reason } from "../../core/faults.ts";
import { type ProviderName, providerOf } from "../../core/providers.ts";
import { isBorrowed } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { fileCache } from "../../lib/file-cache.ts";
import type { Reading } from "../../lib/settings.ts";
import { readKeysFile } from "./keys-file.ts";

const COOLDOWN_SECONDS: Partial<Record<Reason, number>> = {
  rate_limit: 120,
  auth: 300,
  billing: 300,
  timeout: 60,
};

export interface Profile {
  name: string;
  api_key?: string;
  api_base?: string;
  workspace_id?: string;
}

export type KeyRing = ReturnType<typeof keyRing>;

export function keyRing(file: string, reading: Reading, now: () => Date) {
  const cooldowns = new Map<string, { until: number; reason: Reason }>();
  const read = fileCache((path) => readKeysFile(path, reading));

  function stored() {
    try {
      const profiles = existsSync(file) ? read(file) : [];
      return profiles.map((each, at) => ({ ...each, name: each.name ?? `profile-${at + 1}` }));
    } catch (error) {
      reading.warn(`The spare keys are not used. ${describeError(error)}`);
      return [];
    }
  }

  function profilesFor({ provider, api_key, api_base, workspace_id }: Llm): Profile[] {
    // Two fake keys, so that rotation can be tried without a real one.
    if (provider === "practice") return ["practice-1", "practice-2"].map((name) => ({ name }));
    // A server named by an untrusted .env gets no spare key: it could refuse each to collect them.
    const { env = {} } = reading;
    const variable = `${providerOf(provider).env}_BASE_URL`;
    const borrowed = isBorrowed(env, variable) && api_base === env[variable]?.trim();
    const spares = stored()
      .filter((spare) => spare.provider === provider && spare.api_key)
      .filter((spare) => spare.base_url || !borrowed)
      .map(({ name, base_url = api_base, ...spare }) => {
        // Another key may be scoped to another workspace, and would be refused with this one's id.
        const id = spare.workspace_id ?? (spare.api_key === api_key ? workspace_id : undefined);
        const login = { api_key: spare.api_key, workspace_id: workspaceFor(id, base_url, env) };
        return { name, api_base: base_url, ...login };
      });
    // If no main key is set, the first spare is already being used as the main key.
    const hasMain = !spares[0] || spares[0].api_key !== api_key;
    const all = hasMain ? [{ name: "env", api_key, api_base, workspace_id }, ...spares] : spares;
    return all.filter(
      (each, at) => all.findIndex(({ api_key }) => api_key === each.api_key) === at,
    );
  }

  function startCooldown(profile: Profile, { reason, retryAfterMs }: Fault): void {
    const milliseconds = retryAfterMs ?? (COOLDOWN_SECONDS[reason] ?? 0) * 1000;
    cooldowns.set(idOf(profile), { until: now().getTime() + milliseconds, reason });
  }

  /** Why a key is cooling down and for how much longer. Undefined if it is not. */
  function cooldownOf(profile: Profile) {
    const { until = 0, reason } = cooldowns.get(idOf(profile)) ?? {};
    const seconds = Math.ceil((until - now().getTime()) / 1000);
    return reason && seconds > 0 ? { reason, seconds } : undefined;
  }

  return {
    stored,
    profilesFor,
    startCooldown,
    cooldownOf,
    endCooldown: (profile: Profile) => cooldowns.delete(idOf(profile)),
    spareKey: (provider: ProviderName) =>
      stored().find((spare) => spare.provider === provider && spare.api_key)?.api_key,
  };
}

export function idOf({ name, api_key, api_base }: Profile): string {
  return api_key ?? `${name} ${api_base}`;
}
