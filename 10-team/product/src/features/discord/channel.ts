// The Discord channel. It receives through the gateway and sends over HTTP, so a reply can be sent
// while the gateway is down.
import { hash } from "node:crypto";
import { MessageFlags, type RequestData, Routes } from "discord.js";
import * as z from "zod";
import type { Place } from "../../../../src/core/sender.ts";
import type { Channel, Services } from "../../core/channel.ts";
import { repeat } from "../../lib/clock.ts";
import { download } from "../../lib/download.ts";
import { componentsOf } from "./buttons.ts";
import { splitForDiscord } from "./format.ts";
import type { DiscordSettings } from "./index.ts";
import { listen } from "./listen.ts";
import { restClient } from "./rest.ts";

/** Discord shows the typing indicator for ten seconds. */
const TYPING_MS = 8000;
const NONCE_LENGTH = 25;
/** For an embed, Discord would fetch any URL that the model was tricked into writing. */
const NO_PINGS_OR_EMBEDS = { allowed_mentions: { parse: [] }, flags: MessageFlags.SuppressEmbeds };
const created = z.object({ id: z.string() });

export function discordChannel(settings: DiscordSettings, services: Services): Channel {
  const call = restClient(settings);

  async function create(to: Place, id: string, message: object, files?: RequestData["files"]) {
    // The nonce makes a retry idempotent.
    const nonce = hash("sha256", id, "base64url").slice(0, NONCE_LENGTH);
    const body = { ...message, ...NO_PINGS_OR_EMBEDS, nonce, enforce_nonce: true };
    const answer = await call("post", Routes.channelMessages(channelOf(to)), { body, files });
    const { data } = created.safeParse(answer);
    if (data) return data.id;
    throw new Error("Discord did not confirm the message. Check any api_root.");
  }

  return {
    listen: (line) => listen(settings, services, line),
    split: splitForDiscord,
    send: (to, content, id, buttons) =>
      create(to, id, { content, components: componentsOf(buttons) }),
    async edit(to, ref, content) {
      const body = { content, components: [], ...NO_PINGS_OR_EMBEDS };
      await call("patch", Routes.channelMessage(channelOf(to), ref), { body });
    },
    async sendFile(to, { name, bytes }, id) {
      await create(to, id, { attachments: [{ id: 0, filename: name }] }, [{ name, data: bytes }]);
    },
    download: ({ ref }, maxBytes, signal) => download(ref, maxBytes, signal),

    attend(to, until) {
      const typing = () => call("post", Routes.channelTyping(channelOf(to))).catch(() => {});
      void repeat(services, TYPING_MS, until, typing);
    },
  };
}

/** To Discord, a thread is a channel with an id of its own. */
function channelOf({ chat, thread }: Place): string {
  return thread ?? chat;
}
