// Opens the API's channel, with the routes of the base and of every feature.

import { agentRoutes } from "../../base/agents/routes.ts";
import type { App } from "../../base/app.ts";
import { sessionRoutes } from "../../base/sessions/routes.ts";
import { skillRoutes } from "../../base/skills/routes.ts";
import type { Channel, Services } from "../../core/channel.ts";
import type { ChannelOptions } from "./channel.ts";
import { apiChannel } from "./channel.ts";
import { configRoutes } from "./config-routes.ts";
import { apiToken } from "./token.ts";

export function openApi(
  app: App,
  { settings, events, counts }: Pick<ChannelOptions, "settings" | "events" | "counts">,
  services: Services,
): Channel {
  const { workspace, config, env, limits, folders, reading, agents, store, inbox, outbox } = app;
  const { host, screen } = app.terminal;
  const defaultAgent = () => config.default_agent;
  const routes = () => [
    ...app.engine.hooks().all("routes"),
    agentRoutes({ agents, folder: folders.agents_path, maxBytes: reading.maxBytes, defaultAgent }),
    skillRoutes(folders.skills_path, reading),
    sessionRoutes(app.sessionStore),
    configRoutes(app),
  ];
  // Docker keeps all that a container prints. systemd sets that variable for what goes to its journal.
  const outputIsKept = Boolean(
    host.env.BRINE_DOCKER || (host.env.JOURNAL_STREAM && !host.stderr.isTTY),
  );
  return apiChannel(
    {
      settings,
      events,
      counts,
      routes,
      outputIsKept,
      limits,
      agents,
      store,
      outbox,
      token: apiToken(workspace, env),
      queues: { inbox, outbox, undelivered: store.queue("undelivered") },
      routing: app.routing,
      sessionStore: app.sessionStore,
      secrets: app.secretsOf,
      isBusy: app.storage.peers?.turns.isBusy,
      print: (text) => screen.write(text),
    },
    services,
  );
}
