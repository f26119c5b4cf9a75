import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { buttonContract } from "../../../../test/support/button-contract.ts";
import { channelContract, checkLogin, serveOn } from "../../../../test/support/channel-contract.ts";
import { progressContract } from "../../../../test/support/progress-contract.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import { readMessage } from "../inbound.ts";
import discord from "../index.ts";
import { parseMessage } from "../message.ts";
import { bare } from "./discord-helpers.ts";
import {
  BOT,
  fakeDiscord,
  GENERAL,
  OLD_THREAD,
  RANDOM,
  ROLE,
  snowflake,
  THREAD,
} from "./fake-discord.ts";

const unreadable = [{ shared_client_theme: {} }, { attachments: [{ id: "1" }] }];
channelContract(discord, fakeDiscord, { unreadable });
progressContract(discord, fakeDiscord);
buttonContract(discord, fakeDiscord, { threadId: THREAD, longest: 100 });

describe("what it hears", () => {
  test("in a server, only people who mention it or reply to it", async () => {
    const { fake, listen, heard } = await bare();
    await listen();
    const other = { id: snowflake(33), username: "other", global_name: "Other" };
    const group = GENERAL;
    fake.hear({ group, text: "Talk, @everyone" });
    fake.hear({ group, mention: true, text: "A bot", author: { ...other, bot: true } });
    fake.hear({ group, mention: true, text: "A webhook", webhook_id: snowflake(34) });
    fake.hear({ group, quote: "A notice that this was pinned", type: 6 });
    fake.hear({ group, text: "A reply", quote: "Its words" });
    fake.hear({ group, text: `<@&${ROLE}> /help`, mention_roles: [ROLE] });
    fake.hear({ group, mention: true, text: `Ask <@${other.id}>`, mentions: [BOT, other] });
    await eventually(() => heard).toMatchObject([
      { text: "A reply", quote: "Its words", chat: GENERAL, group: true },
      { text: "/help" },
      { text: "Ask @Other" },
    ]);
  });
});

describe("what it says", () => {
  test("lands in the thread, pings nobody and embeds no link", async () => {
    const fake = await fakeDiscord();
    const { api } = await serveOn(fake);
    const text = `@everyone <@${fake.users[1]}> https://example.com`;
    api.script(text);
    fake.hear({ group: THREAD, mention: true });
    await eventually(() => fake.sent).toEqual([
      { chat: THREAD, text, pings: false, embeds: false },
    ]);
  });
});

describe("what it missed", () => {
  test("is answered after a restart, once", async () => {
    const fake = await fakeDiscord();
    const { stop, workspace, api, clock } = await serveOn(fake);
    fake.hear({ text: "Before" });
    await eventually(() => fake.sent).toHaveLength(1);
    await stop();
    await eventually(fake.gateway.openSockets).toBe(0);
    fake.hear({ text: "Meanwhile" });
    await serveOn(fake, { workspace, api, clock });
    await eventually(() => fake.sent).toHaveLength(2);
    expect(api.requests).toHaveLength(2);
    expect(api.said().at(-1)).toBe("user: Meanwhile");
  });
});

describe("a message's content", () => {
  const author = { id: snowflake(11), username: "ann" };
  const base = { id: snowflake(99), channel_id: "5", type: 0, author };
  const nameFor = (id) => ({ 7: "jars", 8: "cooks" })[id];
  const read = (fields) =>
    readMessage({ id: "1" }, parseMessage({ ...base, ...fields }), nameFor).message;
  const embed = {
    title: "Dill",
    fields: [{ name: "Price", value: "3" }],
    footer: { text: "Shop" },
  };
  const components = [{ type: 17, components: [{ type: 10, content: "Sold out" }] }];
  const poll = { question: { text: "Dill?" }, answers: [{ poll_media: { text: "Yes" } }] };

  test.each([
    [
      { content: "<#7> <@&8> <a:wave:9> <t:60:R> <#6>" },
      { text: "#jars @cooks :wave: 1970-01-01T00:01:00Z <#6>" },
    ],
    [{ poll }, { text: "[A poll] Dill?\n- Yes" }],
    [
      { content: "See", embeds: [embed] },
      { text: "See", shared: [{ kind: "embed", text: "Dill\nPrice: 3\nShop" }] },
    ],
    [
      { message_snapshots: [{ message: { components } }] },
      { text: "", shared: [{ kind: "forward", text: "[components]\nSold out" }] },
    ],
    [
      { content: "Vote?", type: 19, referenced_message: { author, poll } },
      { text: "Vote?", shared: [{ kind: "reply", from: "ann", text: "[A poll] Dill?\n- Yes" }] },
    ],
    [{ activity: { type: 3 } }, { unread: ["an invitation to an activity"] }],
  ])("reads %j", (fields, expected) => {
    expect(read(fields)).toMatchObject(expected);
  });
});

describe("Discord's own rules for buttons", () => {
  test("a press does not wait for its channel to catch up, and skips no missed message", async () => {
    const { fake, chat, offer, listen, texts } = await bare();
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
    const { fake, heard, offer, listen } = await bare({ channel_id: GENERAL });
    await listen();
    for (const to of [{ chat: RANDOM }, { chat: GENERAL, thread: OLD_THREAD }]) {
      await offer(to);
      fake.press("Ask");
    }
    await eventually(() => fake.answered).toHaveLength(2);
    expect(heard).toMatchObject([{ chat: GENERAL, thread: OLD_THREAD }]);
  });

  test("a repeated line, a long label and a sixth row are left out", async () => {
    const { fake, chat, offer } = await bare();
    const many = Array.from({ length: 26 }, (_, n) => ({ label: `${n}`, line: `/pick ${n}` }));
    await offer({ chat }, [{ label: "a".repeat(81), line: "/long" }, many[0], ...many]);
    expect(fake.sent[0].buttons).toEqual(many.slice(0, 25));
  });
});

test("a forward and the comment that mentions the bot are one message", async () => {
  const fake = await fakeDiscord();
  const { api } = await serveOn(fake);
  fake.hear({ group: GENERAL, message_snapshots: [{ message: { content: "Dill" } }] });
  fake.hear({ group: GENERAL, mention: true, text: "True?" });
  await eventually(() => fake.sent).toHaveLength(1);
  expect(spoken(api, 0)).toEqual([expect.stringMatching(/"forward">\nDill/), "user: True?"]);
});

test("an edit is told, also one made while the server was down, and a preview is not", async () => {
  const clock = manualClock();
  const fake = await fakeDiscord(clock);
  const { api, workspace, stop } = await serveOn(fake, { clock });
  async function ask(text) {
    const before = fake.sent.length;
    fake.hear({ text });
    await eventually(() => fake.sent).toHaveLength(before + 1);
  }
  await ask("Order 3 jars");
  fake.edit(fake.heard[0], { edited_timestamp: null, embeds: [{ title: "Jars" }] });
  await ask("One");
  expect(api.said().join()).not.toContain("edited");
  fake.edit(fake.heard[0], { content: "Order 30 jars", embeds: [] });
  await ask("Two");
  expect(spoken(api, 2).slice(-3)).toEqual([
    expect.stringMatching(/^user: <edited-message>\n.*"Order 3 jars"/),
    "user: Order 30 jars",
    "user: Two",
  ]);

  await stop();
  await eventually(fake.gateway.openSockets).toBe(0);
  fake.edit(fake.heard[0], { content: "Order 40 jars" });
  fake.hear({ text: "/clean" });
  fake.edit(fake.heard.at(-1), { content: "/clear" });
  await serveOn(fake, { clock, api, workspace });
  await eventually(() => fake.sent.at(-1).text).toContain("never runs a command");
  await ask("Three");
  expect(spoken(api, 3).slice(-2)).toEqual(["user: Order 40 jars", "user: Three"]);
});

test("`doctor --live` finds a Discord bot that may not read messages", async () => {
  const fake = Object.assign(await fakeDiscord(), { applicationFlags: 0 });
  const run = await checkLogin(fake);
  expect(run.said).toMatch(/^fault: .*read messages/);
});

test("a name is not taken for a user's id", () => {
  expect(["123", "ann"].map((id) => discord.channel.userId.test(id))).toEqual([true, false]);
});
