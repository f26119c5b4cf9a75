// What both files of tests of WeChat use.

import { folder } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import wechat, { wechatSettings } from "../index.ts";
import { BOT, TOKEN } from "./fake-wechat.ts";

export const FILE = ".state/wechat.json";
export const confirmed = (fake) => ({
  status: "confirmed",
  bot_token: TOKEN,
  ilink_bot_id: BOT,
  ilink_user_id: fake.users[0],
  baseurl: fake.otherRoot,
});

/** The channel without a server, listening on a line of the test's own. */
export async function listening(
  fake,
  { files = fake.files, line, state = new Map(), ...options } = {},
) {
  const run = { workspace: folder(files), clock: manualClock(), shown: [], heard: [], owners: [] };
  const addOwner = async (owner) => run.owners.push(owner);
  const config = { wechat: wechatSettings.parse(fake.settings) };
  const app = {
    workspace: run.workspace,
    options,
    people: { addOwner },
    terminal: { ui: options.ask && { input: options.ask } },
  };
  const show = (text) => run.shown.push(text);
  const channel = await wechat.channel.open(
    config.wechat,
    { ...run.clock, state, show, log: show },
    app,
  );
  const stop = new AbortController();
  const receive = async (message) => run.heard.push(message);
  const ended = channel
    .listen({ signal: stop.signal, connected() {}, receive, ...line })
    .catch((error) => {
      run.error = error.message;
    });
  async function end() {
    stop.abort();
    await ended;
  }
  return Object.assign(run, { channel, [Symbol.asyncDispose]: end });
}
