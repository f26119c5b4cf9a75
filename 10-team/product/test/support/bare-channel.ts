// Opens a platform's channel with no server behind it. The test plays the server.
import { onTestFinished } from "vitest";
import { folder } from "./files.ts";
import { manualClock } from "./server.ts";

/** Give `stored` of an earlier run to restart it. `app` replaces fields of the stand-in app. */
export async function bareChannel({ channel: definition }, fake, options = {}) {
  const { settings, files = fake.files, stored = new Map(), app } = options;
  const [clock, workspace, heard, log] = [manualClock(), folder(files), [], []];
  const state = {
    get: async (key) => structuredClone(stored.get(key)),
    set: async (key, value) => void stored.set(key, structuredClone(value)),
  };
  const show = (text) => log.push(text);
  const channel = await definition.open(
    definition.settings.parse({ ...fake.settings, ...settings }),
    { ...clock, state, log: show, show },
    { workspace, options: {}, terminal: {}, ...app },
  );

  /** `ended` gives the error's text, if listening fails. Only the fake's first user is admitted. */
  function start(receive = async (message) => void heard.push(message)) {
    const controller = new AbortController();
    const { promise: up, resolve: connected } = Promise.withResolvers();
    const admits = (user) => user === fake.users[0];
    const line = { signal: controller.signal, connected, receive, admits };
    const ended = channel.listen(line).catch(String);
    const stop = () => controller.abort() ?? ended;
    onTestFinished(stop);
    return { up, ended, stop };
  }

  /** Like `start`, and waits until the channel is up or has failed. */
  async function listen(receive) {
    const run = start(receive);
    await Promise.race([run.up, run.ended]);
    return run;
  }
  const chat = fake.chatOf(fake.users[0]);
  const texts = () => heard.map(({ text }) => text);
  return { fake, clock, workspace, stored, channel, chat, heard, texts, log, start, listen };
}
