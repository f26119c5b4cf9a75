// /reload: rereads the files that are read only at start. If one is broken, nothing changes.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { configureTerminal } from "../../terminal/configure.ts";
import type { App } from "../app.ts";

export function reloading(app: App): Feature {
  const command: Command = {
    name: "reload",
    description: "Read the config, agent, keys, theme and extensions again",
    async execute(_args, session, caller) {
      let { agent } = session;
      const text = app.reload(() => {
        agent = app.agents.load(agent.id);
      });
      const more = await app.extensions
        .reload(session, caller)
        .finally(() => configureTerminal(app));
      return { session: session.withAgent(agent), text: `${text} ${more}`.trim() };
    },
  };
  return { commands: () => [command], started: async () => configureTerminal(app) };
}
