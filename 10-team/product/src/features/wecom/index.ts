// WeCom, as an AI bot. Its library is loaded only if there is an id or a secret for it.

import { join } from "node:path";
import * as z from "zod";
import { defineChannel } from "../../base/channels/define.ts";
import { platformSettings } from "../../core/channel.ts";

export const wecomSettings = platformSettings.extend({
  bot_id: z.string().optional(),
  bot_secret: z.string().optional(),
});
export type WecomSettings = z.infer<typeof wecomSettings>;

const ONE_CONNECTION = "WeCom allows a bot one connection, and a login closes any other.";

export default defineChannel(
  {
    name: "wecom",
    settings: wecomSettings,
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

    async checkLogin(settings, say, { options, serverMayRun, consents }) {
      const { bot_id: botId, bot_secret: secret, api_root: wsUrl } = settings;
      if (!botId || !secret) return say.note("Not tried, as the id or the secret is missing.");
      const serving = `Not tried, as a server is running. ${ONE_CONNECTION} /channels shows its state.`;
      if (await serverMayRun()) return say.note(serving);
      // A server on another workspace or machine cannot be seen from here.
      if (!(await consents(`${ONE_CONNECTION} If no other program uses this bot, log in?`))) {
        return say.note(
          `Not tried. ${ONE_CONNECTION} If no other program uses this bot, add --yes.`,
        );
      }
      const { checkLogin } = await import("./check-login.ts");
      // One may have started while the question waited.
      if (await serverMayRun()) return say.note(serving);
      await checkLogin({ botId, secret, wsUrl }, options, say);
    },
  },
  {
    defaults: join(import.meta.dirname, "default_workspace"),
    variables: ["WECOM_BOT_ID", "WECOM_BOT_SECRET"],
  },
);
