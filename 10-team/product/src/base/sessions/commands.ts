// The commands that show the session, or move to another.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Session } from "../../../../src/core/session.ts";
import { drawsRecord, isPlainChat, sourceOf } from "../../core/origins.ts";
import { nameIn, setName } from "../../core/session-tree.ts";
import { columns } from "../../lib/columns.ts";
import { count } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { pickSession } from "./browse.ts";

export function sessionCommands({ sessions, routing, zones }: App): Feature {
  const show: Command = {
    name: "session",
    description: "Show this session's id, agent, age and length",
    readOnly: true,
    role: "user",
    async execute(_args, { id, agent, log, messages }, { sender }) {
      // Plain users cannot name a session, so the name is someone else's, perhaps from another chat.
      const name = sender.role === "user" ? undefined : nameIn(log.entries);
      return columns([
        ["Session", `${id} ${name ?? ""}`],
        ["Agent", `${agent.name} (${agent.id})`],
        ["Created", zones.show(log.header.timestamp, sender)],
        ["Messages", String(messages.length)],
        ["Source", sourceOf(sender)],
      ]);
    },
  };

  const clear: Command = {
    name: "clear",
    aliases: ["new"],
    description: "Start a new session; the old one is kept",
    alone: true,
    role: "user",
    async execute(_args, old, { sender, before, messageId }) {
      await before?.({ type: "switch", reason: "new" });
      const chosen = isPlainChat(sender) ? old.agent.id : sender.agent;
      const agent = chosen ?? (await routing.agentFor(sender));
      const session = await sessions.create(agent);
      await session.choose(old.choices);
      // A record has a divider that says so.
      const isShown = drawsRecord(messageId) && old.messages.length > 0;
      return { session, text: isShown ? "" : "This is a new session." };
    },
  };

  const name: Command = {
    name: "name",
    usage: "[name]",
    description: "Name this session",
    readOnly: (args) => !args,
    async execute(args, session) {
      if (args) await setName(session, args);
      const name = nameIn(session.log.entries);
      if (!name) return "This session has no name. Try /name <name>.";
      return `This session is named "${name}".`;
    },
  };

  const resume: Command = {
    name: "resume",
    usage: "[id]",
    description: "Go back to an earlier session",
    role: "owner",
    async execute(args, current, { ui, before }) {
      const id = args || (await pickSession({ sessions, zones }, ui));
      if (!id) return {};
      if (isCalled(current, id)) return "That is this session.";
      await before?.({ type: "switch", reason: "resume", target: id });
      const session = await sessions.open({ session: id });
      const length = count(session.messages.length, "message");
      const text = `Back in ${session.id.slice(0, 8)}, with ${session.agent.name}: ${length}.`;
      return { session, text };
    },
  };

  return { commands: () => [show, clear, name, resume] };
}

function isCalled({ id, log }: Session, wanted: string): boolean {
  const lowered = wanted.toLowerCase();
  return id.startsWith(lowered) || nameIn(log.entries)?.toLowerCase() === lowered;
}
