// The API as a channel. As on any platform, a message goes into the inbox, and its reply comes back
// from the outbox.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { Place } from "../../../../src/core/sender.ts";
import { agentRoutes } from "../../base/agents/routes.ts";
import type { App } from "../../base/app.ts";
import { sessionRoutes } from "../../base/sessions/routes.ts";
import { skillRoutes } from "../../base/skills/routes.ts";
import { type Channel, type Line, type Services, WaitError } from "../../core/channel.ts";
import { chatRoute } from "./chat.ts";
import { clientRegistry, conversationOf } from "./clients.ts";
import { configRoutes } from "./config-routes.ts";
import { conversationRoute } from "./conversation.ts";
import type { Counts } from "./counts.ts";
import type { Events, LiveEvent } from "./events.ts";
import { buildServer, listenOn } from "./http.ts";
import { keptReplies } from "./kept.ts";
import { messageIntake } from "./messages.ts";
import { statusRoutes } from "./metrics.ts";
import type { Recording } from "./record/index.ts";
import { recordRoutes } from "./record/routes.ts";
import { type Settings, withEnvironment } from "./settings.ts";
import { socketRoute } from "./socket.ts";
import { apiToken, signInLink } from "./token.ts";

export function apiChannel(
  app: App<{ api: Settings }>,
  services: Services,
  events: Events,
  counts: Counts,
  recording: Recording,
): Channel {
  const { workspace, config, env, engine, folders, reading, agents, terminal } = app;
  const settings = withEnvironment(config.api, env);
  const token = apiToken(workspace, env);
  const clients = clientRegistry();
  const kept = keptReplies(app, clients, recording.files);

  function routesFor(line: Line) {
    const intake = messageIntake(app, { line, clients, recording, kept });
    const defaultAgent = () => config.default_agent;
    return [
      chatRoute(intake, clients),
      conversationRoute(app, events),
      recordRoutes(recording, intake, kept),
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
      sessionRoutes(app),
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

  /** A source that has a record has the event there already, so the outbox need not keep it. */
  async function deliver({ chat }: Place, id: string, event: LiveEvent, bytes?: Buffer) {
    const file = bytes && { name: event.content, data_base64: bytes.toString("base64") };
    if (clients.deliver({ ...event, file })) return;
    if (!(await recording.has(chat))) {
      throw new WaitError("No client is connected to this conversation.");
    }
    if (!recording.live.isWatched(chat)) {
      const saved = bytes && recording.files.save(event.content, bytes);
      await kept.add(chat, id, { event, file: saved?.id });
    }
    clients.sendToWatchers({ ...event, file });
  }

  return {
    listen,
    split: (markdown) => [markdown],
    async send(to, text, id, buttons, about) {
      const refused = id.endsWith(":refusal:0") ? { error: text, refused: true } : {};
      // A note that a file was not read comes ahead of the reply, and must not be taken for it.
      const cause = id.endsWith(":files:0") ? undefined : id;
      const reply = events.reply(conversationOf(to.chat), text, about, cause);
      await deliver(to, id, { ...reply, buttons, ...refused });
    },
    async sendFile(to, { name, bytes }, id) {
      const event = { ...events.reply(conversationOf(to.chat), name), type: "FileEvent" };
      await deliver(to, id, event, bytes);
    },
    download: async ({ ref }) => ({ bytes: await readFile(recording.files.pathOf(ref)) }),
  };
}
