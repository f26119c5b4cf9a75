// Discord's live message: a silent message that is edited, and then deleted.

import { MessageFlags, Routes } from "discord.js";
import type { LiveMessages } from "../../core/channel.ts";
import { type Call, channelOf, create, editText } from "./send.ts";

/** Discord is reported to allow five messages in five seconds in a channel. */
const GAP_MS = 2500;

export function discordLive(call: Call): LiveMessages {
  return {
    maxLength: 1700,
    gapMs: () => GAP_MS,
    async open(from, content, id) {
      const flags = MessageFlags.SuppressNotifications;
      return `${channelOf(from)}/${await create(call, from, id, { content, flags })}`;
    },
    update: (ref, content) => editText(call, routeOf(ref), content),
    remove: async (ref) => void (await call("delete", routeOf(ref))),
  };
}

function routeOf(ref: string) {
  const [channel = "", message = ""] = ref.split("/");
  return Routes.channelMessage(channel, message);
}
