// What both files of tests of Discord use.

import { onTestFinished } from "vitest";
import { manualClock } from "../../../../test/support/server.ts";
import { discordChannel } from "../channel.ts";
import { fakeDiscord } from "./fake-discord.ts";

/** The channel with no server behind it. Its state lasts from one `listen` to the next. */
export async function bare(settings) {
  const fake = await fakeDiscord();
  const clock = manualClock();
  const stored = new Map();
  const state = {
    get: async (key) => structuredClone(stored.get(key)),
    set: async (key, value) => void stored.set(key, structuredClone(value)),
  };
  const [heard, log] = [[], []];
  const services = { ...clock, state, log: (text) => log.push(text) };
  const channel = discordChannel({ ...fake.settings, ...settings }, services);

  async function listen(receive = async (message) => void heard.push(message)) {
    const controller = new AbortController();
    const { promise: up, resolve: connected } = Promise.withResolvers();
    const admits = (user) => user === fake.users[0];
    const ended = channel
      .listen({ signal: controller.signal, connected, receive, admits })
      .catch(String);
    const stop = () => controller.abort() ?? ended;
    onTestFinished(stop);
    await Promise.race([up, ended]);
    return { ended, stop };
  }
  const texts = () => heard.map(({ text }) => text);
  return {
    fake,
    clock,
    stored,
    channel,
    heard,
    texts,
    log,
    listen,
    chat: fake.chatOf(fake.users[0]),
  };
}
