// Retries a failed model call: with other keys, then with fallback models, then after a backoff.
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { type Policy, withRetries } from "./attempts.ts";
import { retryingBlank } from "./blank.ts";
import { resilienceCommands } from "./commands.ts";
import type { KeyRing } from "./keys.ts";

const retry = z.object({
  enabled: z.boolean().default(true),
  max_retries: z.int().min(0).max(20).default(3),
});
export const retrySettings = { retry: retry.prefault({}) };

export function resilience(
  settings: z.infer<typeof retry>,
  keys: KeyRing,
  options: Pick<Policy, "sleep"> & { retry: boolean; now(): Date },
): Feature {
  const policy: Policy = {
    keys,
    maxRetries: () => (settings.enabled && options.retry ? settings.max_retries : undefined),
    now: () => options.now().getTime(),
    sleep: options.sleep,
    counts: { calls: 0, failures: 0, waits: 0, rotations: 0, fallbacks: 0, summaries: 0 },
  };
  const commands = resilienceCommands(policy);
  return {
    stages: { wrapModel: "retry" },
    commands: () => commands,
    wrapModel(next, turn) {
      const retrying = withRetries(next, turn, policy);
      return policy.maxRetries() ? retryingBlank(retrying, turn) : retrying;
    },
  };
}
