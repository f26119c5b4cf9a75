// Tries the bot's id and secret, and hangs up at once. WeCom closes the bot's older connection when
// a new one logs in, so the caller must make sure that there is none.

import type { Say } from "../../cli/doctor/checks.ts";
import type { Clock } from "../../lib/clock.ts";
import { type Address, connect } from "./connection.ts";

export async function checkLogin(address: Address, clock: Clock, say: Say): Promise<void> {
  using connection = connect(address, clock, () => {
    say.warning(
      "A message came during the login, and WeCom will not send it again.",
      "Ask whoever has just written to the bot to write again.",
    );
  });
  const trouble = await Promise.race([connection.ready, connection.lost]);
  if (trouble) throw trouble;
  say.ok(`Logged in as ${address.botId}`);
}
