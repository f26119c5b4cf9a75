// Tries the bot's token. It never asks for updates: that would end a running server's poll.

import type { Say } from "../../cli/doctor/checks.ts";
import { COMMAND } from "../../lib/name.ts";
import { botApi, throwTranslated } from "./api.ts";
import type { TelegramSettings } from "./index.ts";

export async function checkLogin(settings: TelegramSettings, say: Say): Promise<void> {
  const api = botApi(settings, 30);
  const me = await api.getMe().catch(throwTranslated);
  say.ok(`Logged in as @${me.username}`);

  const { url } = await api.getWebhookInfo().catch(throwTranslated);
  if (!url) return;
  // A webhook's path is often its secret.
  say.warning(
    `This bot's messages go to a webhook at ${URL.parse(url)?.host}, which \`${COMMAND} server\` will remove.`,
    "If another program uses this bot, make a new one with @BotFather.",
  );
}
