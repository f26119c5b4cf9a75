// The Discord channel. It receives through the gateway and sends over HTTP, so a reply can be sent
// while the gateway is down.
import { Routes } from "discord.js";
import type { Channel, Services } from "../../core/channel.ts";
import { repeat } from "../../lib/clock.ts";
import { download } from "../../lib/download.ts";
import { componentsOf } from "./buttons.ts";
import { splitForDiscord } from "./format.ts";
import type { DiscordSettings } from "./index.ts";
import { listen } from "./listen.ts";
import { discordLive } from "./live.ts";
import { restClient } from "./rest.ts";
import { channelOf, create, editText } from "./send.ts";

/** Discord shows the typing indicator for ten seconds. */
const TYPING_MS = 8000;

export function discordChannel(settings: DiscordSettings, services: Services): Channel {
  const call = restClient(settings);

  return {
    listen: (line) => listen(settings, services, line),
    split: splitForDiscord,
    send: (to, content, id, buttons) =>
      create(call, to, id, { content, components: componentsOf(buttons) }),
    edit: (to, ref, content) => editText(call, Routes.channelMessage(channelOf(to), ref), content),
    // A client makes a channel's requests one at a time, and a reply must not wait behind these.
    live: discordLive(restClient(settings)),
    async sendFile(to, { name, bytes }, id) {
      await create(call, to, id, { attachments: [{ id: 0, filename: name }] }, [
        { name, data: bytes },
      ]);
    },
    download: ({ ref }, maxBytes, signal) => download(ref, maxBytes, signal),

    attend(to, until) {
      const typing = () => call("post", Routes.channelTyping(channelOf(to))).catch(() => {});
      void repeat(services, TYPING_MS, until, typing);
    },
  };
}
