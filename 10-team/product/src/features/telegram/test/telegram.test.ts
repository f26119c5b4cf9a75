import { expect, test } from "vitest";
import { bareChannel } from "../../../../test/support/bare-channel.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { BUTTONS, buttonContract, withButtons } from "../../../../test/support/button-contract.ts";
import { channelContract, checkLogin } from "../../../../test/support/channel-contract.ts";
import { progressContract } from "../../../../test/support/progress-contract.ts";
import telegram from "../index.ts";
import { BOT, fakeTelegram } from "./fake-telegram.ts";
import { start } from "./telegram-helpers.ts";

channelContract(telegram, fakeTelegram, { unreadable: [{ story: { id: 1 } }, { hologram: {} }] });
progressContract(telegram, fakeTelegram);
buttonContract(telegram, fakeTelegram, { threadId: "7", longest: 21 });

test("a code block across the cut is formatted in both messages", async () => {
  const { fake, api } = await start();
  const code = Array.from({ length: 400 }, (_, index) => `  a < ${index} && b;`).join("\n");
  api.script(`\`\`\`js\n${code}\n\`\`\``);
  fake.hear({ text: "Go" });
  await eventually(() => fake.texts().join("\n")).toBe(code);
  const block = expect.stringMatching(/^<pre><code class="language-js">[^<]+<\/code><\/pre>$/);
  expect(fake.sent.map(({ raw }) => raw)).toEqual([block, block]);
});

test("in a group, what is not addressed to the bot is ignored", async () => {
  const { fake, api } = await start();
  const { group } = fake;
  for (const text of ["Lunch?", "@brine_bot2 hi", "me@brine_bot", "/etc/hosts is wrong"]) {
    fake.hear({ group, text });
  }
  fake.hear({ group, text: "Yes", reply_to_message: { from: { id: 22 }, text: "Lunch?" } });
  fake.hear({ group, text: "First", reply_to_message: { from: BOT, forum_topic_created: {} } });
  fake.hear({ group, text: "Unsigned", mention: true, sender_chat: { id: -500 } });
  fake.hear({ group, text: "Why?", quote: "Because." });
  await eventually(() => fake.texts()).toEqual(["ok"]);
  expect(api.said(0).slice(1)).toEqual([expect.stringContaining("Because."), "user: Why?"]);
});

test("a command runs if it names this bot, and not if it names another", async () => {
  const { fake, api } = await start();
  fake.hear({ group: fake.group, text: "/help@other_bot" });
  fake.hear({ group: fake.group, text: "/channels@Brine_Bot" });
  await eventually(() => fake.texts()).toEqual([expect.stringMatching(/^telegram +up/)]);
  expect(api.requests).toEqual([]);
});

test("buttons survive the fall-back to plain text", async () => {
  const { fake, offer } = await withButtons(telegram, fakeTelegram);
  const refusal = { error_code: 400, description: "Bad Request: can't parse entities" };
  fake.intercept = (_, body) => body.parse_mode && refusal;
  await offer();
  expect(fake.sent).toMatchObject([{ text: "May **I**?", buttons: BUTTONS }]);
});

test("a press waits for a server that is down, and a stalled answer holds nothing up", async () => {
  const { fake, offer, listen, texts } = await withButtons(telegram, fakeTelegram);
  fake.intercept = (method) => method === "answerCallbackQuery" && new Promise(() => {});
  await offer();
  fake.press("Approve");
  fake.hear({ text: "Next" });
  await listen();
  await eventually(fake.unacknowledged).toBe(0);
  expect(texts()).toEqual(["/approve 01jabc", "Next"]);
});

test("data that no button has is only typing, and counts only where one can type", async () => {
  const { fake, heard, offer, listen } = await withButtons(telegram, fakeTelegram);
  await listen();
  await offer({ chat: fake.group });
  fake.press("Ask", { data: undefined });
  fake.press("Ask", { message: undefined });
  fake.press("Ask", { message: { message_id: 1, date: 1, chat: { id: -6, type: "channel" } } });
  fake.press("Ask", { user: "22", data: "/approve other" });
  await eventually(() => fake.answered).toHaveLength(4);
  expect(heard).toMatchObject([{ user: "22", chat: fake.group, text: "/approve other" }]);
});

test("`doctor --live` takes no message from Telegram, and leaves its webhook", async () => {
  const fake = await fakeTelegram();
  const methods = [];
  fake.intercept = (method) => void methods.push(method);
  fake.webhook = "https://bot.test/secret-path";
  const run = await checkLogin(fake);
  expect(methods).toEqual(["getMe", "getWebhookInfo"]);
  expect(run.said).toMatch(/warning: .*webhook at bot\.test,/);
});

test("a @name is not taken for a user's id", () => {
  expect(["123", "ann"].map((id) => telegram.channel.userId.test(id))).toEqual([true, false]);
});

test("a message that could not be stored is not acknowledged, and comes again", async () => {
  const { fake, listen, texts } = await bareChannel(telegram, await fakeTelegram());
  fake.hear({ text: "One" });
  const { ended } = await listen(() => Promise.reject(new Error("The disk is full.")));
  const acknowledged = new Promise((resolve) => {
    fake.intercept = (_, { offset }) => void (offset > 0 && resolve("Acknowledged."));
  });
  expect(await Promise.race([ended, acknowledged])).toContain("The disk is full.");
  await listen();
  await eventually(texts).toEqual(["One"]);
});
