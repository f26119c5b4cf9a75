// WeCom, as an AI bot. Its SDK is loaded only when the channel is configured.

import { join } from "node:path";
import * as z from "zod";
import { defineChannel } from "../../base/channels/define.ts";
import { platformSettings } from "../../core/channel.ts";

const wecomSettings = platformSettings.extend({
  bot_id: z.string().optional(),
  bot_secret: z.string().optional(),
});
export type WecomSettings = z.infer<typeof wecomSettings>;

export default defineChannel(
  {
    name: "wecom",
    settings: wecomSettings,
    chatIdIsUserId: true,
    secrets: { bot_id: "The WeCom bot's id", bot_secret: "The WeCom bot's secret" },
    open: async (settings, services) =>
      (await import("./channel.ts")).wecomChannel(settings, services),

    resolve(section, { env }) {
      const bot_id = section?.bot_id || env.WECOM_BOT_ID;
      const bot_secret = section?.bot_secret || env.WECOM_BOT_SECRET;
      if (!section && !bot_id && !bot_secret) return undefined;
      return wecomSettings.parse({ ...section, bot_id, bot_secret });
    },

    check({ bot_id, bot_secret }, say) {
      if (!bot_id || !bot_secret) say.fault("wecom needs both a bot_id and a bot_secret.");
    },

    checkLogin: async (settings, say, context) =>
      (await import("./check-login.ts")).checkLogin(settings, say, context),
  },
  {
    defaults: join(import.meta.dirname, "default_workspace"),
    variables: ["WECOM_BOT_ID", "WECOM_BOT_SECRET"],
  },
);
