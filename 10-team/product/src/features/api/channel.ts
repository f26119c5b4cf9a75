// The API as a channel. As on any platform, a message goes into the inbox, and its reply comes back
// from the outbox.
import { once } from "node:events";
import { agentRoutes } from "../../base/agents/routes.ts";
import type { App } from "../../base/app.ts";
import { sessionRoutes } from "../../base/sessions/routes.ts";
import { skillRoutes } from "../../base/skills/routes.ts";
import { type Channel, type Line, type Services, WaitError } from "../../core/channel.ts";
import { chatRoute } from "./chat.ts";
import { clientRegistry, conversationOf } from "./clients.ts";
import { configRoutes } from "./config-routes.ts";
import { conversationRoute } from "./conversation.ts";
import type { Events, LiveEvent } from "./events.ts";
import { buildServer, listenOn } from "./http.ts";
import { messageIntake } from "./messages.ts";
import { type Counts, statusRoutes } from "./metrics.ts";
import { type Settings, withEnvironment } from "./settings.ts";
import { socketRoute } from "./socket.ts";
import { apiToken, signInLink } from "./token.ts";

export function apiChannel(
  app: App<{ api: Settings }>,
  services: Services,
  events: Events,
  counts: Counts,
): Channel {
  const { workspace, config, env, engine, folders, reading, agents, terminal } = app;
  const settings = withEnvironment(config.api, env);
  const token = apiToken(workspace, env);
  const clients = clientRegistry();

  function routesFor(line: Line) {
    const intake = messageIntake(app, line, clients);
    const defaultAgent = () => config.default_agent;
    return [
      chatRoute(intake, clients),
      conversationRoute(app, events),
      socketRoute(intake, clients, token),
      statusRoutes(app, counts),
      ...engine.hooks().all("routes"),
      agentRoutes({
        agents,
        folder: folders.agents_path,
        maxBytes: reading.maxBytes,
        defaultAgent,
      }),
      skillRoutes(folders.skills_path, reading),
      sessionRoutes(app.sessionStore),
      configRoutes(app),
    ];
  }

  async function listen(line: Line): Promise<void> {
    const server = await buildServer(app, settings, token, services, routesFor(line));
    const unsubscribe = events.subscribe(clients.broadcast);
    try {
      const address = await listenOn(server, settings);
      terminal.screen.write(`listening on ${address}\n`);
      const link = signInLink(address, token, terminal.host);
      for (const announce of engine.hooks().all("apiListening")) announce(link, services);
      line.connected(address);
      if (!line.signal.aborted) await once(line.signal, "abort");
    } finally {
      unsubscribe();
      clients.shutDown();
      await server.close();
    }
  }

  function deliver(event: LiveEvent): void {
    if (!clients.deliver(event))
      throw new WaitError("No client is connected to this conversation.");
  }

  return {
    listen,
    split: (markdown) => [markdown],
    async send(to, text, id, buttons, about) {
      const refused = id.endsWith(":refusal:0") ? { error: text, refused: true } : {};
      deliver({ ...events.reply(conversationOf(to.chat), text, about, id), buttons, ...refused });
    },
    async sendFile(to, { name, bytes }) {
      const file = { name, data_base64: bytes.toString("base64") };
      deliver({ ...events.reply(conversationOf(to.chat), name), type: "FileEvent", file });
    },
  };
}
