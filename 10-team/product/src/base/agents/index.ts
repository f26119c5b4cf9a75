// /agent: lists the agents, shows one, or starts a session with one.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Agent, Session } from "../../../../src/core/session.ts";
import type { Agents } from "../../core/agent.ts";
import { columns } from "../../lib/columns.ts";
import { describeError } from "../../lib/errors.ts";

export function agentCommands(
  agents: Agents,
  start: (agentId: string) => Promise<Session>,
): Feature {
  function describe(id: string): string {
    try {
      return agents.load(id).description;
    } catch (error) {
      return `Broken: ${describeError(error)}`;
    }
  }

  const agent: Command = {
    name: "agent",
    aliases: ["agents"],
    usage: "[use] [id]",
    description: "List the agents, show one, or start a chat with one",
    readOnly: (args) => !/^use\b/i.test(args),
    complete: () => agents.ids().flatMap((id) => [id, `use ${id}`]),
    async execute(args, session) {
      if (/^use$/i.test(args)) throw new Error("Say which, as in /agent use pickle.");
      const [, wanted] = /^use\s+(.+)/i.exec(args) ?? [];
      if (wanted) {
        const fresh = await start(wanted);
        return { session: fresh, text: `This is a new session with ${fresh.agent.name}.` };
      }
      if (args) return details(agents.load(args));
      const marked = (id: string) => `${id === session.agent.id ? "*" : " "} ${id}`;
      return columns(agents.ids().map((id) => [marked(id), describe(id)]));
    },
  };

  return { commands: () => [agent] };
}

function details({ id, name, description, llm, persona }: Agent): string {
  const facts = columns([
    ["Agent", `${name} (${id})`],
    ["About", description],
    ["Model", llm.model],
  ]);
  return `${facts}\n\n${persona}`;
}
