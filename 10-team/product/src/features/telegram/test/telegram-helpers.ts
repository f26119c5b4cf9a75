// What both files of tests of Telegram use.

import { serveOn } from "../../../../test/support/channel-contract.ts";
import { fakeTelegram } from "./fake-telegram.ts";

export async function start(options) {
  const fake = await fakeTelegram();
  return Object.assign(await serveOn(fake, options), { fake });
}
