// A deep link: opening it and pressing Start sends the bot `/start <code>`.
import { botApi } from "./api.ts";
import type { TelegramSettings } from "./index.ts";

const TIMEOUT_SECONDS = 5;

export async function inviteLink(settings: TelegramSettings, code: string): Promise<string> {
  const { username } = await botApi(settings, TIMEOUT_SECONDS).getMe();
  return `https://t.me/${username}?start=${code}`;
}
