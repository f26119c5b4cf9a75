// /help and /exit.
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { mayUse } from "../../../../src/core/sender.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import type { Commands } from "../../engine/command-registry.ts";
import { columns } from "../../lib/columns.ts";
import { excerpt } from "../../lib/text.ts";

export function help(registry: Commands): Feature {
  const help: Command = {
    name: "help",
    aliases: ["?"],
    description: "List the commands",
    readOnly: true,
    role: "user",
    async execute(_args, _session, { sender }) {
      const usable = registry.list().filter((command) => mayUse(sender, command));
      // Each skill has a `skill:` command. /skills lists those.
      const shown = usable.filter(({ name }) => !name.startsWith("skill:"));
      // The console wraps a long description. Elsewhere it must fit on its line.
      const most = sender.platform === API_PLATFORM ? 200 : 52;
      return columns(shown.map((each) => [synopsis(each), excerpt(each.description, most)]));
    },
  };

  const exit: Command = {
    name: "exit",
    aliases: ["quit"],
    description: "Leave the chat",
    alone: true,
    execute: async () => ({ exit: true }),
  };

  return { commands: () => [help, exit] };
}

function synopsis({ name, aliases = [], usage = "" }: Command): string {
  return `/${[name, ...aliases].join(", /")} ${usage}`.trim();
}
