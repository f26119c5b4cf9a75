// A discord.js client that caches little, and never reconnects once it has been closed.

import { Client, GatewayIntentBits, Options, SimpleShardingStrategy } from "discord.js";
import type { WebSocket } from "ws";
import type { DiscordSettings } from "./index.ts";
import { restOptions } from "./rest.ts";

/** Messages are read as they come. Only servers, and their channels and roles, are kept. */
const NO_CACHES = {
  GuildEmojiManager: 0,
  GuildMemberManager: 0,
  GuildScheduledEventManager: 0,
  GuildStickerManager: 0,
  MessageManager: 0,
  PresenceManager: 0,
  ThreadMemberManager: 0,
  UserManager: 0,
  VoiceStateManager: 0,
};

/** The client is closed when `until` is aborted. */
export function clientFor(settings: DiscordSettings, until: AbortSignal): Client {
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, MessageContent],
    makeCache: Options.cacheWithLimits(NO_CACHES),
    waitGuildTimeout: 5000,
    rest: restOptions(settings, until),
    ws: {
      buildStrategy(manager) {
        // `destroy` does not cancel a pending reconnection. A reconnection starts by asking for
        // the session, so after an abort that request is left unanswered.
        const { retrieveSessionInfo } = manager.options;
        manager.options.retrieveSessionInfo = (shard) =>
          until.aborted ? new Promise(() => {}) : retrieveSessionInfo(shard);
        const strategy = new SimpleShardingStrategy(manager);
        until.addEventListener("abort", () => hangUp(strategy));
        return strategy;
      },
    },
  });
  // The microtask runs after every abort listener, and so after `hangUp` has closed the sockets.
  until.addEventListener("abort", () => queueMicrotask(() => void client.destroy()));
  return client;
}

/**
 * `destroy` leaves a socket that is still connecting open, with no error listener, so its next error
 * would crash the process. The library has no public way to reach that socket.
 */
function hangUp(strategy: SimpleShardingStrategy): void {
  const shards: Map<number, { connection: WebSocket | null }> = Reflect.get(strategy, "shards");
  for (const { connection } of shards.values()) {
    connection?.on("error", () => {});
    connection?.close(1000);
    connection?.terminate();
  }
}
