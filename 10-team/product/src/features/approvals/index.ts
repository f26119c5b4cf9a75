// The approval inbox: where a question for the owner waits, when nobody is at a terminal to be asked.

import { join } from "node:path";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { defineFeature } from "../../base/definition.ts";
import { HOUR } from "../../lib/duration.ts";
import { live } from "../../lib/live.ts";
import { answerable } from "./answerable.ts";
import { approvalsCommand } from "./cli/index.ts";
import { openCollection } from "./collection/index.ts";
import { approvalCommands } from "./commands.ts";
import { gate } from "./gate.ts";
import type { Held } from "./held.ts";
import { notices } from "./notices.ts";
import { approvalRoutes } from "./routes.ts";
import { runningApproved, SHUT_OUT } from "./run-approved.ts";
import { settling } from "./settle.ts";
import { webhook, webhookSettings } from "./webhook.ts";

const approvalSettings = {
  approvals: z
    .object({
      expire_hours: z
        .number()
        .positive()
        .max(24 * 365)
        .default(24),
      webhook: webhookSettings.optional(),
    })
    .prefault({}),
};

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: approvalSettings,
  tools: ["ask_owner"],
  cli: approvalsCommand,
  async backup({ workspace }) {
    const { namedCollections } = await import("./collection/named.ts");
    try {
      return {
        folders: namedCollections(workspace, () => {})
          .list()
          .map(({ path }) => path),
      };
    } catch {
      // A list that cannot be read must not prevent a backup, which saves it as it is.
      return {};
    }
  },

  start(app) {
    const { options, workspace, engine, store, inbox, outbox, people, limits, now, warn } = app;
    const settings = live(() => app.config.approvals);
    const collection = openCollection(join(workspace, "approvals"), { limits, now, warn });
    const held = store.queue<Held>("held");
    const hook = webhook({ collection, calls: store.queue("webhook"), settings, now, warn });
    const told = notices({
      collection,
      held,
      shown: store.queue("shown"),
      outbox,
      store,
      webhook: hook,
      limits,
      now,
      warn,
      ownersChat: () => app.home.place() ?? (options.chat ? TERMINAL : undefined),
    });
    const whyCancelled = (from: Origin) =>
      engine.hooks().whyCancelled(from) ?? (people.roleOf(from) ? undefined : SHUT_OUT);
    const { look, drain, stop, running } = settling({
      collection,
      held,
      inbox,
      notices: told,
      run: runningApproved(app),
      accept: app.consent.accept,
      whyCancelled,
      limits,
      now,
      warn,
    });
    // Of several servers only the gateway acts on answers, or two could start the same call.
    const settles = app.storage.peers?.isGateway ?? true;

    async function answered(): Promise<void> {
      if (!settles) return;
      await look();
      await told.closeOthers();
    }

    const parts = {
      workspace,
      collection,
      limits,
      now,
      warn,
      answered,
      notices: told,
      answerable: answerable({ held, whyCancelled, now }),
    };
    const commands = approvalCommands(parts);
    const answering: Feature = {
      commands: () => commands,
      routes: approvalRoutes(parts),
      longestPause: () => settings.expire_hours * HOUR,
    };
    // Only a server can wait. Elsewhere, the owner can still answer.
    if (options.command !== "server") return answering;

    return [
      answering,
      gate({ collection, held, notices: told, settings, limits, people, now }),
      { tick: look, stop, running: settles ? running : undefined },
      ...[drain, told.tick, told.closeOthers, hook.tick].map((tick) => ({ tick })),
    ];
  },
});
