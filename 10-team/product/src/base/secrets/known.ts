// Collects the secrets that Brine knows of: from the environment, the config, agents and logins.

import type { Session } from "../../../../src/core/session.ts";
import type { Agents } from "../../core/agent.ts";
import { snapshotOf } from "../../lib/live.ts";
import { secretsIn } from "../../lib/secrets.ts";
import type { Site } from "../definition.ts";
import type { KeyRing } from "../resilience/keys.ts";

/** Returns `App.secretsOf`, which lists the longest secret first. */
export function knownSecrets({ options, config, env }: Site, agents: Agents, keys: KeyRing) {
  const logins = options.definitions.flatMap(
    ({ secrets }) => secrets?.({ options, config, env }) ?? [],
  );
  const scanned = new WeakMap<object, string[]>();

  /** Only for settings that a change replaces with a new object. */
  function scanOnce(settings: object): string[] {
    const found = scanned.get(settings) ?? secretsIn(settings);
    scanned.set(settings, found);
    return found;
  }

  return (session?: Session): string[] => {
    // A message or a tool can bring in any agent's key. For a log line, a second-old list will do.
    const llms = session ? [session.agent.llm, ...agents.llms()] : agents.llms(1000);
    const all = new Set([
      ...[snapshotOf(env), snapshotOf(config), ...llms].flatMap(scanOnce),
      ...secretsIn([keys.stored(), logins.map((read) => read())]),
    ]);
    return [...all].sort((first, second) => second.length - first.length);
  };
}
