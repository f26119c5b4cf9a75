// Needs: approvals, discord, telegram

import { describe, expect, onTestFinished, test } from "vitest";
import { discordChannel } from "../src/features/discord/channel.ts";
import {
  fakeDiscord,
  GENERAL,
  OLD_THREAD,
  RANDOM,
  THREAD,
} from "../src/features/discord/test/fake-discord.ts";
import { telegramChannel } from "../src/features/telegram/channel.ts";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { eventually } from "./support/brine.ts";
import { serveOn } from "./support/channel-contract.ts";
import { manualClock } from "./support/server.ts";

const BUTTONS = [
  { label: "Approve", line: "/approve 01jabc" },
  { label: "Ask", line: "Why 🥒?" },
];
const TELEGRAM = {
  name: "Telegram",
  makeFake: fakeTelegram,
  open: telegramChannel,
  thread: "7",
  longest: 21,
};
const DISCORD = {
  name: "Discord",
  makeFake: fakeDiscord,
  open: discordChannel,
  thread: THREAD,
  longest: 100,
};

/** A channel with no server behind it. `offer` sends buttons, by default to the owner. */
async function bare({ makeFake, open }, settings = {}) {
  const fake = await makeFake();
  const stored = new Map();
  const state = {
    get: async (key) => stored.get(key),
    set: async (...pair) => stored.set(...pair),
  };
  const channel = open({ ...fake.settings, ...settings }, { ...manualClock(), state, log() {} });
  const chat = fake.chatOf(fake.users[0]);
  const heard = [];
  const offer = (to = { chat }, buttons = BUTTONS) =>
    channel.send(to, "May **I**?", `part-${fake.sent.length}`, buttons);

  async function listen(receive = async (message) => void heard.push(message)) {
    const controller = new AbortController();
    const { promise: up, resolve: connected } = Promise.withResolvers();
    const line = { signal: controller.signal, connected, receive, admits: () => true };
    const ended = channel.listen(line).catch(String);
    const stop = () => controller.abort() ?? ended;
    onTestFinished(stop);
    await Promise.race([up, ended]);
    return { ended, stop };
  }
  return { fake, chat, heard, offer, listen, texts: () => heard.map(({ text }) => text) };
}

describe.each([TELEGRAM, DISCORD])("on $name", (platform) => {
  test("a press is the line as typed, with an id of its own that redelivery keeps", async () => {
    const { fake, chat, heard, offer, listen } = await bare(platform);
    await listen();
    await offer();
    expect(fake.sent).toMatchObject([{ chat, buttons: BUTTONS }]);
    fake.hear({ text: "/approve 01jabc" });
    await eventually(() => heard).toHaveLength(1);
    const again = fake.press("Approve");
    fake.press("Approve");
    again();
    await eventually(() => heard).toHaveLength(4);
    const [typed, first, second, repeated] = heard;
    const { user, name, group, text } = typed;
    expect(first).toMatchObject({ user, name, chat, group, text });
    expect(repeated).toEqual(first);
    expect(new Set([typed.id, first.id, second.id]).size).toBe(3);
  });

  test("in a group, a press needs no mention, and is from whoever pressed", async () => {
    const { fake, heard, offer, listen } = await bare(platform);
    const [, user] = fake.users;
    await listen();
    for (const [index, thread] of [undefined, platform.thread].entries()) {
      await offer({ chat: fake.group, thread });
      fake.press("Ask", { user });
      const press = { user, chat: fake.group, group: true, text: "Why 🥒?" };
      await eventually(() => heard[index]).toMatchObject(press);
      expect(heard[index].thread).toBe(thread);
    }
  });

  test("a press that could not be stored is not acknowledged", async () => {
    const { fake, offer, listen } = await bare(platform);
    await offer();
    const { ended } = await listen(async () => {
      // A round trip, in which an early acknowledgement would arrive.
      await offer();
      throw new Error("The disk is full.");
    });
    const again = fake.press("Approve");
    expect(await ended).toContain("The disk is full.");
    expect(fake.answered).toEqual([]);
    await listen();
    again();
    await eventually(() => fake.answered).not.toEqual([]);
  });

  test("a refused acknowledgement loses neither the press nor the connection", async () => {
    const { fake, offer, listen, texts } = await bare(platform);
    await listen();
    await offer();
    fake.press("Approve", { late: true });
    await eventually(() => fake.tooLate).toHaveLength(1);
    await offer();
    fake.press("Ask");
    await eventually(() => fake.answered).toHaveLength(1);
    expect(texts()).toEqual(["/approve 01jabc", "Why 🥒?"]);
  });

  test("through the server, a press has the role of the presser, and a stranger has none", async () => {
    const { fake, offer } = await bare(platform);
    const [, user] = fake.users;
    const { api } = await serveOn(fake);
    await offer({ chat: fake.group });
    fake.press("Ask", { user: "33" });
    await eventually(() => fake.answered).toHaveLength(1);
    fake.press("Ask", { user });
    await eventually(() => fake.sent.slice(1)).toMatchObject([{ chat: fake.group, text: "ok" }]);
    expect(api.requests).toHaveLength(1);
    expect(api.said()[0]).toContain(`role="user" id="${fake.name}:${user}"`);
    expect(api.said().at(-1)).toBe("user: Why 🥒?");
  });

  test("many buttons fit, and one that is too long does not hold the message up", async () => {
    const { fake, chat, offer } = await bare(platform);
    const many = Array.from({ length: 12 }, (_, n) => ({ label: `${n}`, line: `${n}`.padEnd(64) }));
    await offer({ chat }, [...many, { label: "Long", line: "值".repeat(platform.longest + 1) }]);
    await offer({ chat }, []);
    expect(fake.sent.map(({ buttons }) => buttons)).toEqual([many, undefined]);
  });
});

describe("on Telegram only", () => {
  test("buttons survive the fall-back to plain text", async () => {
    const { fake, offer } = await bare(TELEGRAM);
    const refusal = { error_code: 400, description: "Bad Request: can't parse entities" };
    fake.intercept = (_, body) => body.parse_mode && refusal;
    await offer();
    expect(fake.sent).toMatchObject([{ text: "May **I**?", buttons: BUTTONS }]);
  });

  test("a press waits for a server that is down, and a stalled answer holds nothing up", async () => {
    const { fake, offer, listen, texts } = await bare(TELEGRAM);
    fake.intercept = (method) => method === "answerCallbackQuery" && new Promise(() => {});
    await offer();
    fake.press("Approve");
    fake.hear({ text: "Next" });
    await listen();
    await eventually(fake.unacknowledged).toBe(0);
    expect(texts()).toEqual(["/approve 01jabc", "Next"]);
  });

  test("data that no button has is only typing, and counts only where one can type", async () => {
    const { fake, heard, offer, listen } = await bare(TELEGRAM);
    await listen();
    await offer({ chat: fake.group });
    fake.press("Ask", { data: undefined });
    fake.press("Ask", { message: undefined });
    fake.press("Ask", { message: { message_id: 1, date: 1, chat: { id: -6, type: "channel" } } });
    fake.press("Ask", { user: "22", data: "/approve other" });
    await eventually(() => fake.answered).toHaveLength(4);
    expect(heard).toMatchObject([{ user: "22", chat: fake.group, text: "/approve other" }]);
  });
});

describe("on Discord only", () => {
  test("a press does not wait for its channel to catch up, and skips no missed message", async () => {
    const { fake, chat, offer, listen, texts } = await bare(DISCORD);
    const first = await listen();
    fake.hear({ text: "Before" });
    await eventually(texts).toEqual(["Before"]);
    await first.stop();
    fake.hear({ text: "Missed" });
    await offer();

    fake.failReads(chat, "busy");
    const second = await listen();
    fake.press("Ask");
    await eventually(() => fake.answered).toHaveLength(1);
    await second.stop();
    fake.failReads(chat, undefined);
    await listen();
    await eventually(texts).toEqual(["Before", "Why 🥒?", "Missed"]);
  });

  test("with channel_id, a press counts only in that channel and its threads", async () => {
    const { fake, heard, offer, listen } = await bare(DISCORD, { channel_id: GENERAL });
    await listen();
    for (const to of [{ chat: RANDOM }, { chat: GENERAL, thread: OLD_THREAD }]) {
      await offer(to);
      fake.press("Ask");
    }
    await eventually(() => fake.answered).toHaveLength(2);
    expect(heard).toMatchObject([{ chat: GENERAL, thread: OLD_THREAD }]);
  });

  test("a repeated line, a long label and a sixth row are left out", async () => {
    const { fake, chat, offer } = await bare(DISCORD);
    const many = Array.from({ length: 26 }, (_, n) => ({ label: `${n}`, line: `/pick ${n}` }));
    await offer({ chat }, [{ label: "a".repeat(81), line: "/long" }, many[0], ...many]);
    expect(fake.sent[0].buttons).toEqual(many.slice(0, 25));
  });
});
