// The commands that show keys, fallbacks and retries, and one that simulates a failure.
import type { Command } from "../../../../src/core/command.ts";
import { KEY_FAULTS, MODEL_FAULTS } from "../../core/faults.ts";
import { columns } from "../../lib/columns.ts";
import { unknownName } from "../../lib/nearest.ts";
import { fallbacksOf, type Policy } from "./attempts.ts";
import type { Profile } from "./keys.ts";

const REASONS = [...KEY_FAULTS, ...MODEL_FAULTS, "overflow"] as const;

export function resilienceCommands(policy: Policy): Command[] {
  const { keys, counts } = policy;

  function rowOf(profile: Profile): [string, string] {
    const cooldown = keys.cooldownOf(profile);
    const state = cooldown ? `resting for ${cooldown.seconds} s (${cooldown.reason})` : "ready";
    return [profile.name, state];
  }

  const profiles: Command = {
    name: "profiles",
    description: "List the keys, in the order they are tried",
    readOnly: true,
    execute: async (_args, { llm }) => columns(keys.profilesFor(llm).map(rowOf)),
  };

  const cooldowns: Command = {
    name: "cooldowns",
    description: "List the keys that are resting after a failure",
    readOnly: true,
    execute: async (_args, { llm }) =>
      columns(keys.profilesFor(llm).filter(keys.cooldownOf).map(rowOf)) || "No key is resting.",
  };

  const stats: Command = {
    name: "stats",
    description: "Count calls, failures and recoveries since the start",
    readOnly: true,
    execute: async () =>
      columns(Object.entries(counts).map(([name, count]) => [name, String(count)])),
  };

  const fallback: Command = {
    name: "fallback",
    description: "List the models that are tried if this one fails",
    readOnly: true,
    async execute(_args, session) {
      const { llm } = session;
      const usable = fallbacksOf(session, llm).map(({ model }) => model);
      const listed = llm.fallback_models?.length ?? 0;
      if (listed === 0) return "There are no fallback models. Set fallback_models to add some.";
      const left = listed > usable.length ? "\nThe others are this model, or have no key." : "";
      return [llm.model, ...usable].join(" → ") + left;
    },
  };

  const simulate: Command = {
    name: "simulate-failure",
    usage: "<why>",
    description: "Make the next call fail; off cancels that",
    readOnly: (args) => !args,
    complete: () => [...REASONS, "off"],
    async execute(args) {
      const reason = REASONS.find((known) => known === args.toLowerCase().replace("-", "_"));
      if (args && !reason && !/^off$/i.test(args)) {
        throw new Error(unknownName("reason", args, [...REASONS, "off"]));
      }
      if (args) policy.simulated = reason;
      if (!policy.simulated) return "No failure is set.";
      return `The next call will fail with ${policy.simulated}.`;
    },
  };

  return [profiles, cooldowns, stats, fallback, simulate];
}
