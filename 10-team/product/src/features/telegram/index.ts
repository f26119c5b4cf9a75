// Telegram. Its library, grammy, is loaded only when the channel is configured.

import { join } from "node:path";
import * as z from "zod";
import { defineChannel } from "../../base/channels/define.ts";
import { platformSettings } from "../../core/channel.ts";

const telegramSettings = platformSettings.extend({ bot_token: z.string() });
export type TelegramSettings = z.infer<typeof telegramSettings>;

export default defineChannel(
  {
    name: "telegram",
    settings: telegramSettings,
    userId: /^\d+$/,
    chatIdIsUserId: true,
    secrets: { bot_token: "The Telegram bot's token" },
    open: async (settings, services) =>
      (await import("./channel.ts")).telegramChannel(settings, services),
    inviteLink: async (settings, code) =>
      (await import("./invite-link.ts")).inviteLink(settings, code),
    checkLogin: async (settings, say) =>
      (await import("./check-login.ts")).checkLogin(settings, say),
  },
  { defaults: join(import.meta.dirname, "default_workspace") },
);
