// Collects the secrets that Brine knows of: from the environment, the config, agents and logins.

import type { Session } from "../../../../src/core/session.ts";
import type { Agents } from "../../core/agent.ts";
import { secretsIn } from "../../lib/secrets.ts";
import type { Site } from "../definition.ts";
import type { KeyRing } from "../resilience/keys.ts";

/** Returns `App.secretsOf`. */
export function knownSecrets(site: Site, agents: Agents, keys: KeyRing) {
  const logins = site.options.definitions.flatMap(({ secrets }) => secrets?.(site) ?? []);
  return (session?: Session): string[] =>
    secretsIn([
      site.env,
      site.config,
      session?.agent,
      // A message or a tool can bring in any agent's key. For a log line, a second-old list will do.
      agents.llms(session ? 0 : 1000),
      keys.stored(),
      logins.map((read) => read()),
    ]);
}
