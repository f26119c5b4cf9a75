// The keys that a call may use: the usual one, then those in keys.json. One that fails rests a while.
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
  const resting = new Map<string, { until: number; reason: Reason }>();
  const read = fileCache((path) => readKeysFile(path, reading));

  function stored() {
    try {
      const profiles = existsSync(file) ? read(file) : [];
      return profiles.map((profile, at) => ({
        ...profile,
        name: profile.name ?? `profile-${at + 1}`,
      }));
    } catch (error) {
      reading.warn(`The spare keys are not used. ${describeError(error)}`);
      return [];
    }
  }

  function profilesFor({ provider, api_key, api_base, workspace_id }: Llm): Profile[] {
    // Two make-believe keys, so that a rotation can be watched without a real one.
    if (provider === "practice") return ["practice-1", "practice-2"].map((name) => ({ name }));
    // Else a server named by anyone's folder could refuse one key after another, and collect them.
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
    // With no key of its own, the first spare has already stood in for it.
    const own =
      spares[0] && spares[0].api_key === api_key
        ? []
        : [{ name: "env", api_key, api_base, workspace_id }];
    const all = [...own, ...spares];
    return all.filter(
      (profile, at) => all.findIndex((other) => other.api_key === profile.api_key) === at,
    );
  }

  function rest(profile: Profile, { reason, retryAfterMs }: Fault): void {
    const milliseconds = retryAfterMs ?? (COOLDOWN_SECONDS[reason] ?? 0) * 1000;
    resting.set(idOf(profile), { until: now().getTime() + milliseconds, reason });
  }

  /** Why a key is resting and for how much longer, or undefined if it is not. */
  function cooldownOf(profile: Profile) {
    const { until = 0, reason } = resting.get(idOf(profile)) ?? {};
    const seconds = Math.ceil((until - now().getTime()) / 1000);
    return reason && seconds > 0 ? { reason, seconds } : undefined;
  }

  return {
    stored,
    profilesFor,
    rest,
    cooldownOf,
    wake: (profile: Profile) => resting.delete(idOf(profile)),
    spareKey: (provider: ProviderName) =>
      stored().find((spare) => spare.provider === provider && spare.api_key)?.api_key,
  };
}

export function idOf({ name, api_key, api_base }: Profile): string {
  return api_key ?? `${name} ${api_base}`;
}
