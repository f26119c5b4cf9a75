// Tries the bot's id and secret, and disconnects at once.

import type { LoginContext } from "../../base/channels/define.ts";
import type { Say } from "../../cli/doctor/checks.ts";
import { connect } from "./connection.ts";
import type { WecomSettings } from "./index.ts";

const ONE_CONNECTION = "WeCom allows a bot one connection, and a login closes any other.";
const SERVING = `Not tried, as a server is running. ${ONE_CONNECTION} /channels shows its state.`;

export async function checkLogin(settings: WecomSettings, say: Say, context: LoginContext) {
  const { bot_id: botId, bot_secret: secret, api_root: wsUrl } = settings;
  if (!botId || !secret) return say.note("Not tried, as the id or the secret is missing.");
  if (await context.serverMayRun()) return say.note(SERVING);
  // A server on another workspace or machine cannot be detected, so the person has to confirm.
  const ifUnused = `${ONE_CONNECTION} If no other program uses this bot`;
  const consents = await context.consents(`${ifUnused}, log in?`);
  if (!consents) return say.note(`Not tried. ${ifUnused}, add --yes.`);
  // A server may have started while the question waited.
  if (await context.serverMayRun()) return say.note(SERVING);

  using connection = connect({ botId, secret, wsUrl }, context.options, () => {
    say.warning(
      "A message came during the login, and WeCom will not send it again.",
      "Ask whoever has just written to the bot to write again.",
    );
  });
  const failure = await Promise.race([connection.ready, connection.lost]);
  if (failure) throw failure;
  say.ok(`Logged in as ${botId}`);
}
