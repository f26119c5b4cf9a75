import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { channelContract } from "../../../../test/support/channel-contract.ts";
import { BOT, fakeTelegram } from "./fake-telegram.ts";
import { start } from "./telegram-helpers.ts";

channelContract(fakeTelegram);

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

test("a command is obeyed if it names this bot, and not if it names another", async () => {
  const { fake, api } = await start();
  fake.hear({ group: fake.group, text: "/help@other_bot" });
  fake.hear({ group: fake.group, text: "/channels@Brine_Bot" });
  await eventually(() => fake.texts()).toEqual([expect.stringMatching(/^telegram +up/)]);
  expect(api.requests).toEqual([]);
});
