// Tries the saved login with a call that only reads. It neither polls nor says that the bot has
// started or stopped, so a running server is not affected.
import type { Say } from "../../cli/doctor/checks.ts";
import { ilink, Refusal } from "./api.ts";
import type { Credentials } from "./credentials.ts";
import type { WechatSettings } from "./index.ts";

/** `user` is someone who chats with the bot. The call asks for that chat's settings. */
export async function checkLogin(
  settings: WechatSettings,
  { root, token, bot }: Credentials,
  user: string | undefined,
  say: Say,
): Promise<void> {
  const api = ilink(settings.api_root ?? root, settings.channel_version, token);
  try {
    await api.tell("getconfig", { body: { ilink_user_id: user ?? bot } });
    say.ok(`Logged in as ${bot}`);
  } catch (error) {
    // A stale login is not a `Refusal`: it has a code of its own.
    if (!(error instanceof Refusal)) throw error;
    say.note(`The login of ${bot} was neither refused nor confirmed. ${error.message}`);
  }
}
