// The WeCom channel. It keeps a WebSocket open to WeCom, so it needs no public address.

import { once } from "node:events";
import { NO_SENDER } from "../../base/channels/content.ts";
import { type Channel, FinalError, type Line, type Services } from "../../core/channel.ts";
import { backoff, pause, repeat } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { connect, type WithClient } from "./connection.ts";
import { translateError, WHERE_TO_SET } from "./errors.ts";
import { splitForWecom, wecomMarkdown } from "./format.ts";
import { callback, inboundOf } from "./inbound.ts";
import type { WecomSettings } from "./index.ts";
import { fetchFile, sendFile } from "./media.ts";
import { loadPlaceholders } from "./placeholders.ts";

const SWEEP_MS = 5000;
/** WeCom is reported to allow 30 messages a minute in a chat, and 1,000 an hour. */
const LIVE_GAP_MS = 5000;
const STORE_TRIES = 6;

export async function wecomChannel(settings: WecomSettings, services: Services): Promise<Channel> {
  const { bot_id: botId, bot_secret: secret, api_root: wsUrl } = settings;
  if (!botId || !secret) {
    throw new FinalError(`The WeCom bot's ${botId ? "secret" : "id"} is missing. ${WHERE_TO_SET}`);
  }
  let current: WithClient | undefined;
  const withClient: WithClient = (work) =>
    current?.(work) ?? Promise.reject(translateError("not connected"));
  const placeholders = await loadPlaceholders(withClient, services);

  /** WeCom never resends a message, so a failure to store one is retried here. */
  async function deliver(frame: unknown, line: Line): Promise<void> {
    const { data } = callback.safeParse(frame);
    if (!data) return services.log(NO_SENDER);
    const inbound = inboundOf(data);
    if (!inbound) return;
    placeholders.noteMessage(inbound, data.headers.req_id);
    for (let tries = 1; tries <= STORE_TRIES; tries++) {
      try {
        return await line.receive(inbound);
      } catch (error) {
        const [count, cause] = [`try ${tries} of ${STORE_TRIES}`, describeError(error)];
        services.log(`A message from ${inbound.user} is not stored (${count}). ${cause}`);
        if (tries < STORE_TRIES) await pause(services, backoff(tries), line.signal);
      }
    }
  }

  return {
    async listen(line) {
      let stored = Promise.resolve();
      const over = new AbortController();
      const stopped = once(line.signal, "abort", { signal: over.signal }).catch(() => {});
      try {
        using connection = connect({ botId, secret, wsUrl }, services, (frame) => {
          stored = stored.then(() => deliver(frame, line));
        });
        void connection.ready.then(() => {
          current = connection.withClient;
          line.connected(botId);
          return repeat(services, SWEEP_MS, over.signal, placeholders.close);
        });
        const failure = await Promise.race([connection.lost, stopped]);
        if (failure instanceof Error) throw failure;
        await placeholders.close(Number.POSITIVE_INFINITY);
      } finally {
        current = undefined;
        over.abort();
        await stored;
      }
    },

    split: splitForWecom,

    async send({ chat }, markdown, id) {
      const content = wecomMarkdown(markdown);
      if (await placeholders.replace(chat, content, id)) return;
      await withClient((client) =>
        client.sendMessage(chat, { msgtype: "markdown", markdown: { content } }),
      );
    },

    live: {
      maxLength: 5000,
      gapMs: () => LIVE_GAP_MS,
      async open({ chat, user }, markdown) {
        const ref = placeholders.find(chat, user);
        await placeholders.update(ref, wecomMarkdown(markdown));
        return ref;
      },
      update: (ref, markdown) => placeholders.update(ref, wecomMarkdown(markdown)),
    },

    sendFile: ({ chat }, file) => sendFile(withClient, chat, file),
    download: fetchFile,

    attend({ chat, user }, until) {
      placeholders.show(chat, user, until);
    },
  };
}
