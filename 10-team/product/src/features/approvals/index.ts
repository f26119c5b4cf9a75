// The approval inbox: under a server, a call that needs consent waits here for the owner's answer.
// gate.ts files the request, notices.ts tells the owner, and settle.ts acts on the answer.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineFeature } from "../../base/definition.ts";
import { lazyRoutes } from "../../http/routes.ts";
import { HOUR } from "../../lib/duration.ts";
import { approvalsCommand } from "./cli/flags.ts";
import { foldersToBackUp } from "./collection/named.ts";
import { approvalCommands } from "./commands.ts";
import { gate } from "./gate.ts";
import { ownerNotifier } from "./notices.ts";
import { openRequests } from "./requests.ts";
import { approvalSettings } from "./settings.ts";
import { requestSettler } from "./settle.ts";
import { webhook } from "./webhook.ts";

export default defineFeature({
  settings: approvalSettings,
  tools: ["ask_owner"],
  defaults: join(import.meta.dirname, "default_workspace"),
  views: join(import.meta.dirname, "console"),
  cli: approvalsCommand,
  backup: async ({ workspace }) => ({ folders: foldersToBackUp(workspace) }),

  start(app) {
    const requests = openRequests(app);
    const hook = webhook(app, requests);
    const notices = ownerNotifier(app, requests, hook);
    const settler = requestSettler(app, requests, notices);

    /** Acts on an answer now, and not at the next tick. */
    async function answered(): Promise<void> {
      if (!settler.isActive) return;
      await settler.tick();
      await notices.closeOthers();
    }

    const commands = approvalCommands(requests, notices, answered);
    const answering: Feature = {
      commands: () => commands,
      routes: lazyRoutes(async () =>
        (await import("./routes.ts")).approvalRoutes(app, requests, answered),
      ),
      isDeferred: async (request) => (await requests.heldFor(request)) !== undefined,
      longestPause: () => app.config.approvals.expire_hours * HOUR,
    };
    // Only a server files requests. The owner can answer them from a plain chat too.
    if (app.options.command !== "server") return answering;

    const ticks = [settler.tick, settler.drain, notices.tick, notices.closeOthers, hook.tick];
    return [
      answering,
      gate(app, requests, notices),
      { stop: settler.stop, running: settler.isActive ? settler.running : undefined },
      ...ticks.map((tick) => ({ tick })),
    ];
  },
});
