// Tries the saved login with a call that only reads. It neither polls nor says that the bot has
// started or stopped, so a running server is not affected.

import type { LoginContext } from "../../base/channels/define.ts";
import type { Say } from "../../cli/doctor/checks.ts";
import { ilink, Refusal } from "./api.ts";
import { savedLogin } from "./credentials.ts";
import type { WechatSettings } from "./index.ts";

export async function checkLogin(settings: WechatSettings, say: Say, context: LoginContext) {
  const login = savedLogin(context.options.workspace);
  if (!login) return say.note("Not tried, as there is no login.");
  const { root, token, bot } = login;
  // The call asks for the settings of one chat, so it needs a user who chats with the bot.
  const user = context.owners.find((id) => id.startsWith("wechat:"))?.slice("wechat:".length);
  const api = ilink(settings.api_root ?? root, settings.channel_version, token);
  try {
    await api.notify("getconfig", { body: { ilink_user_id: user ?? bot } });
    say.ok(`Logged in as ${bot}`);
  } catch (error) {
    // An expired login throws a `FinalError`, so a `Refusal` says nothing about the login.
    if (!(error instanceof Refusal)) throw error;
    say.note(`The login of ${bot} was neither refused nor confirmed. ${error.message}`);
  }
}
