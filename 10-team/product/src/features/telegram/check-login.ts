// Tries the bot's token. It never asks for updates: that would end a running server's poll.
import { Api } from "grammy";
import type { Say } from "../../cli/doctor/checks.ts";
import { explained } from "./errors.ts";
import type { TelegramSettings } from "./index.ts";

export async function checkLogin(settings: TelegramSettings, say: Say): Promise<void> {
  const apiRoot = (settings.api_root ?? "https://api.telegram.org").replace(/\/+$/, "");
  // grammy's own agent would go round a proxy. Without one, it uses Node's.
  const options = { apiRoot, baseFetchConfig: { agent: undefined }, timeoutSeconds: 30 };
  const api = new Api(settings.bot_token, options);
  const me = await api.getMe().catch(explained);
  say.ok(`Logged in as @${me.username}`);

  const { url } = await api.getWebhookInfo().catch(explained);
  if (!url) return;
  // A webhook's path is often its secret.
  say.warning(
    `This bot's messages go to a webhook at ${URL.parse(url)?.host}, which \`brine server\` will remove.`,
    "If another program uses this bot, make a new one with @BotFather.",
  );
}
