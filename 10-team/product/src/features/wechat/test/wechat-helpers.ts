// What both files of tests of WeChat use.

import { bareChannel } from "../../../../test/support/bare-channel.ts";
import wechat from "../index.ts";
import { BOT, TOKEN } from "./fake-wechat.ts";

export const FILE = ".state/wechat.json";
export const confirmed = (fake) => ({
  status: "confirmed",
  bot_token: TOKEN,
  ilink_bot_id: BOT,
  ilink_user_id: fake.users[0],
  baseurl: fake.otherRoot,
});

/** The channel with no server behind it. `error` is set if it stops listening. */
export async function listening(fake, { files, state, receive, scan, ask } = {}) {
  const owners = [];
  const people = { addOwner: async (owner) => owners.push(owner) };
  const app = { options: { scan }, people, terminal: { ui: ask && { input: ask } } };
  const run = await bareChannel(wechat, fake, { files, stored: state, app });
  const { ended, stop } = run.start(receive);
  void ended.then((error) => Object.assign(run, { error }));
  return Object.assign(run, { owners, app, [Symbol.asyncDispose]: stop });
}
