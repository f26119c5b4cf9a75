// The API as a channel. A request's message goes in at the same door as one from Telegram, and its
// reply comes back out of the outbox.
import { once } from "node:events";
import type { Queue } from "../../../../src/core/queue.ts";
import { type Channel, type Line, type Services, WaitError } from "../../core/channel.ts";
import type { Routes } from "../../http/routes.ts";
import { describeError, errorCode } from "../../lib/errors.ts";
import { chatRoute } from "./chat.ts";
import { clients, conversationOf } from "./clients.ts";
import { type ConversationOptions, conversationRoute } from "./conversation.ts";
import type { Events, LiveEvent } from "./events.ts";
import { buildServer, type HttpOptions } from "./http.ts";
import { type Counts, statusRoutes } from "./metrics.ts";
import { socketRoute } from "./socket.ts";
import { type TalkOptions, talking } from "./talk.ts";

export interface ChannelOptions extends HttpOptions, TalkOptions, ConversationOptions {
  limits: { request_bytes: number; message_bytes: number };
  events: Events;
  counts: Counts;
  queues: Record<string, Queue<unknown>>;
  /** Those of the other features. */
  routes(): Routes[];
  /** Writes to standard output. */
  print(text: string): void;
  /** The server's output goes to a log that others may read, so it must not hold the token. */
  outputIsKept: boolean;
}

export function apiChannel(options: ChannelOptions, services: Services): Channel {
  const { settings, token, events } = options;
  const connected = clients();

  async function listen(line: Line): Promise<void> {
    const talk = talking(options, services, line, connected);
    const own = [
      chatRoute(talk),
      conversationRoute(options),
      socketRoute(talk),
      statusRoutes(options.counts, options.queues),
    ];
    const server = await buildServer(options, services, [...own, ...options.routes()]);
    const unsubscribe = events.subscribe(connected.tell);
    try {
      const { host, port } = settings;
      await server.listen({ host, port }).catch((error) => {
        const cause =
          errorCode(error) === "EADDRINUSE" ? "Another program is using it." : describeError(error);
        throw new Error(
          `The API cannot listen on ${host}:${port}. ${cause} Change api.port or api.host.`,
        );
      });
      const name = host.includes(":") ? `[${host}]` : host;
      const address = `http://${name}:${Object(server.server.address()).port}`;
      options.print(`listening on ${address}\n`);
      // After the #, so that a browser keeps it to itself. One that the owner gave is theirs to know.
      const link = `${address.replace(/0\.0\.0\.0|\[::\]/, "localhost")}/${token.isGiven() ? "" : `#token=${token.get()}`}`;
      const shown = options.outputIsKept
        ? link.replace(/#.*/, " (sign in with `brine token`)")
        : link;
      services.show(`The console is at ${shown}`);
      line.connected(address);
      if (!line.signal.aborted) await once(line.signal, "abort");
    } finally {
      unsubscribe();
      connected.end();
      await server.close();
    }
  }

  function deliver(event: LiveEvent): void {
    if (!connected.deliver(event)) throw new WaitError("No client is connected for it.");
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
