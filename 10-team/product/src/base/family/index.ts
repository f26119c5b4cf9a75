// Family: the owner invites, admits and removes people from a chat, and has messages sent to them.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../app.ts";
import { sentNotes } from "../channels/sent-notes.ts";
import { createCourier } from "./courier.ts";
import { hideCodes } from "./invites.ts";
import { messageTool } from "./message-tool.ts";
import { stopRemoved } from "./stop-removed.ts";

export function family(app: App): Feature[] {
  const courier = createCourier(app);
  const commands: Command[] = [
    {
      name: "invite",
      usage: "[name]",
      description: "Make a one-time code that admits someone as a plain user",
      role: "owner",
      urgent: true,
      execute: async (name, _session, { sender }) =>
        (await import("./invite-command.ts")).invite(app, name, sender),
    },
    {
      name: "join",
      usage: "<code>",
      description: "Use an invitation's code",
      role: "user",
      // A code that admits someone is taken as it arrives, in arrivals.ts.
      execute: async () => "You are admitted already, so no code was used.",
    },
    {
      name: "people",
      usage: "[admit | ignore | rename | remove | withdraw]",
      description: "List, admit, rename and remove people",
      role: "owner",
      urgent: true,
      readOnly: (args) => /^(list)?$/i.test(args),
      complete: () => ["admit", "ignore", "rename", "remove", "withdraw"],
      execute: async (args, _session, { sender }) =>
        (await import("./people-command.ts")).people(app, args, sender),
    },
  ];
  return [
    { commands: () => commands, tools: [messageTool(app, courier)], tick: courier.collect },
    sentNotes(app.store).feature,
    hideCodes(app.runtime),
    stopRemoved(app),
  ];
}
