// Discord. Its library, discord.js, is loaded only when the channel is configured.

import { join } from "node:path";
import * as z from "zod";
import { defineChannel } from "../../base/channels/define.ts";
import { platformSettings } from "../../core/channel.ts";

const discordSettings = platformSettings.extend({
  bot_token: z.string(),
  channel_id: z.string().optional(),
});
export type DiscordSettings = z.infer<typeof discordSettings>;

export default defineChannel(
  {
    name: "discord",
    settings: discordSettings,
    userId: /^\d+$/,
    secrets: { bot_token: "The Discord bot's token" },
    open: async (settings, services) =>
      (await import("./channel.ts")).discordChannel(settings, services),
    checkLogin: async (settings, say) =>
      (await import("./check-login.ts")).checkLogin(settings, say),
  },
  { defaults: join(import.meta.dirname, "default_workspace") },
);
