// A chat platform that exists only in the test's process, for tests that are about no real one.
// It has what channel-contract.ts asks of a fake, and sends Markdown as it is.
import { once } from "node:events";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { defineChannel } from "../../src/base/channels/define.ts";
import { FinalError, platformSettings } from "../../src/core/channel.ts";

const open = new Map();
const definition = defineChannel({
  name: "test",
  userId: /^\d+$/,
  settings: platformSettings.extend({ account: z.string() }),
  open: ({ account }) => open.get(account),
});

/** The platform's definition, once the test has made one. */
export const testChannels = () => (open.size > 0 ? [definition] : []);

/** `press(label, {user})` presses that button on the latest message that has it. */
export function testChannel() {
  const account = crypto.randomUUID();
  const waiting = [];
  const failing = new Map();
  const files = new Map();
  let numbered = 0;
  let listeners = 0;
  let wake = () => {};

  function deliver(message) {
    waiting.push(message);
    wake();
    return () => deliver(message);
  }

  const fake = {
    name: "test",
    settings: { account },
    users: ["11", "22"],
    group: "-500",
    sent: [],
    live: [],
    frames: [],
    typing: [],
    downloads: [],
    chatOf: (user) => user,
    connected: () => listeners > 0,
    unacknowledged: () => waiting.length,
    /** `how` is "busy", "blocked", or undefined to mend it. */
    failSends: (chat, how) => failing.set(chat, how),
    texts: (chat) =>
      fake.sent
        .filter((each) => each.text && (!chat || each.chat === chat))
        .map(({ text }) => text),

    /** `more` is any other field of `Inbound`. */
    hear({ user = "11", text = "", group, mention, quote, file, ...more }) {
      if (group && !mention && !quote && !text.startsWith("/")) return () => {};
      const id = `${account}/${++numbered}`;
      if (file) files.set(id, file.bytes);
      const from = { user, name: `Person ${user}`, chat: group ?? user, group: Boolean(group) };
      return deliver({
        id,
        text,
        quote,
        files: file && [{ name: file.name, ref: id }],
        ...from,
        ...more,
      });
    },

    press(label, { user = "11" } = {}) {
      const isIt = (button) => button.label === label;
      const message = fake.sent.findLast(({ buttons }) => buttons?.some(isIt));
      if (!message) throw new Error(`No message has a button "${label}".`);
      const group = message.chat.startsWith("-") ? message.chat : undefined;
      return fake.hear({ user, group, mention: true, text: message.buttons.find(isIt).line });
    },
  };

  function post({ chat, thread }, content) {
    if (failing.get(chat) === "busy") throw new Error("The platform is busy.");
    if (failing.get(chat) === "blocked") throw new FinalError("The chat has blocked the bot.");
    return String(fake.sent.push({ chat, thread, ...content }) - 1);
  }

  open.set(account, {
    async listen(line) {
      const stopped = once(line.signal, "abort");
      line.connected("a test");
      listeners++;
      try {
        while (!line.signal.aborted) {
          if (waiting.length === 0)
            await Promise.race([stopped, new Promise((resolve) => (wake = resolve))]);
          else await line.receive(waiting[0]).then(() => waiting.shift());
        }
      } finally {
        listeners--;
      }
    },
    split: (markdown) => markdown.match(/[\s\S]{1,4000}/gu) ?? [],
    send: async (to, text, _id, buttons) => post(to, { text, ...(buttons?.length && { buttons }) }),
    sendFile: async (to, file) => void post(to, { file }),
    async edit(_to, ref, text) {
      delete Object.assign(fake.sent[ref], { text, edited: true }).buttons;
    },
    async download({ ref }) {
      fake.downloads.push(ref);
      return { bytes: files.get(ref) };
    },
    live: {
      maxLength: 3500,
      gapMs: () => 5000,
      async open({ chat }, text, id) {
        fake.live.push({ chat, text, id });
        fake.frames.push(text);
        return id;
      },
      async update(ref, text) {
        fake.live.find(({ id }) => id === ref).text = text;
        fake.frames.push(text);
      },
      async remove(ref) {
        fake.live = fake.live.filter(({ id }) => id !== ref);
      },
    },
    attend: ({ chat }) => void fake.typing.push(chat),
  });
  onTestFinished(() => open.delete(account));

  /** Runs `hook` before each call of one of the channel's methods, to delay it or make it fail. */
  fake.before = (method, hook) => {
    const channel = open.get(account);
    const owner = method in channel.live ? channel.live : channel;
    const original = owner[method];
    owner[method] = async (...args) => {
      await hook(...args);
      return await original(...args);
    };
  };
  return fake;
}
