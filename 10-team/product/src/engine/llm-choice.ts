// Chooses an agent's model, key and address. A turn asks many times, so the answer is cached.

import type { Llm } from "../../../src/core/model.ts";
import type { Site } from "../base/definition.ts";
import type { KeyRing } from "../base/resilience/keys.ts";
import { type Choices, chooseLlm, keepGoingSettings, type LlmSettings } from "../config/config.ts";
import { diskCache } from "../lib/disk-cache.ts";
import { snapshotOf } from "../lib/live.ts";

export function llmChooser({ options, config, env }: Site, keys: KeyRing, keysFile: string) {
  // A reload replaces the config and the environment together.
  const cached = diskCache<Llm>(() => snapshotOf(config));

  return (ofAgent: LlmSettings[], choices: Choices): Llm =>
    cached(JSON.stringify([ofAgent, choices]), (watch) => {
      watch(keysFile);
      const layers = [
        keepGoingSettings.parse(config),
        config.llm,
        ...ofAgent,
        options.llm,
        choices,
      ];
      return chooseLlm(env, layers, { practice: options.practice, spareKey: keys.spareKey });
    });
}
