// The rarer and longer cases of Discord. The main paths are in discord.test.ts.

import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { proxyContract } from "../../../../test/support/behind-proxy.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { server } from "../../../../test/support/server.ts";
import { clientFor } from "../client.ts";
import { loadCursors } from "../cursors.ts";
import { splitForDiscord } from "../format.ts";
import { bare } from "./discord-helpers.ts";
import { fakeDiscord, GENERAL, OLD_THREAD, RANDOM, snowflake, THREAD } from "./fake-discord.ts";

describe("what it hears", () => {
  test("a forwarded message as a quote, and a sticker in words", async () => {
    const { fake, listen, heard } = await bare();
    await listen();
    fake.hear({ message_snapshots: [{ message: { content: "/clear" } }] });
    fake.hear({ sticker_items: [{ name: "Wave" }] });
    await eventually(() => heard).toMatchObject([
      { text: "", shared: [{ kind: "forward", text: "/clear" }], group: false },
      { text: "", shared: [{ kind: "sticker", text: "Wave" }] },
    ]);
  });

  test("with channel_id, that channel, its threads and direct chats", async () => {
    const { fake, listen, heard, chat } = await bare({ channel_id: GENERAL });
    await listen();
    for (const group of [RANDOM, GENERAL, undefined, THREAD, OLD_THREAD]) {
      fake.hear({ group, mention: true, text: "Hi" });
    }
    await eventually(() => heard.map(({ chat, thread }) => [chat, thread]).sort()).toEqual([
      [GENERAL, undefined],
      [GENERAL, THREAD],
      [GENERAL, OLD_THREAD],
      [chat, undefined],
    ]);
  });

  test("leaves nothing in the client's caches", async () => {
    const fake = await fakeDiscord();
    const until = new AbortController();
    onTestFinished(() => until.abort());
    const client = clientFor(fake.settings, until.signal);
    let seen = 0;
    client.on("messageCreate", () => seen++);
    await client.login(fake.settings.bot_token);
    await eventually(() => client.isReady()).toBe(true);
    for (const user of [500, 501, 502].map(snowflake)) {
      fake.hear({ user, text: "Direct" });
      fake.hear({ user, group: GENERAL, text: "Talk", member: { roles: [] } });
    }
    await eventually(() => seen).toBe(3);
    const { messages, guild } = client.channels.cache.get(GENERAL);
    const caches = [messages, guild.members, client.users, client.channels];
    expect(caches.map(({ cache }) => cache.size)).toEqual([0, 0, 0, 3]);
  });
});

describe("what it says", () => {
  test("appears once, even if Discord's answer to the first try was lost", async () => {
    const { fake, channel, chat } = await bare();
    const id = "discord:an-id-that-is-far-too-long-for-a-nonce";
    fake.failSends(chat, "unconfirmed");
    await expect(channel.send({ chat }, "One", `${id}:0`)).rejects.toThrow("502");
    fake.failSends(chat, undefined);
    await channel.send({ chat }, "One", `${id}:0`);
    await channel.send({ chat }, "Two", `${id}:1`);
    expect(fake.sent.map(({ text }) => text)).toEqual(["One", "Two"]);
  });

  test("waits in the outbox for a rate limit, and is given up without a permission", async () => {
    const fake = await fakeDiscord();
    const run = await serveOn(fake);
    fake.failSends(GENERAL, "limited");
    fake.failSends(RANDOM, "forbidden");
    for (const group of [GENERAL, RANDOM, THREAD]) fake.hear({ group, mention: true, text: "Hi" });
    await eventually(() => run.stderr).toMatch(/kept until 12\d s from now. Discord's rate limit/);
    await eventually(() => run.stderr).toMatch(/not be delivered.*Give the bot Send Messages/);
    await eventually(() => fake.sent).toMatchObject([{ chat: THREAD }]);
    fake.failSends(GENERAL, undefined);
    await run.clock.eventually(() => fake.sent[1], 30_000).toMatchObject({ chat: GENERAL });
  });

  test.each([
    [
      "| Name | N |\n|---|--:|\n| **黄瓜** | 1 |\n| a\\|b | `22` |",
      "```\nName  N\n----  --\n黄瓜  1\na|b   22\n```",
    ],
    [
      "| Name | Page |\n|-|-|\n| Dill | https://example.com |\nAfter",
      "- **Name:** Dill\n  **Page:** https://example.com\nAfter",
    ],
    ["##### Deep\n- [x] ![A](https://a.example)", "### Deep\n- ☑ [A](https://a.example)"],
    ["~~~md title\n#### a|b\n-|-\n```\n~~~", "```md\n#### a|b\n-|-\n``\u200b`\n```"],
  ])("is rewritten where Discord could not show it: %j", (markdown, shown) => {
    expect(splitForDiscord(markdown)).toEqual([shown]);
  });

  test("keeps every word, in parts that fit, whatever the Markdown", async () => {
    const marks = [
      "\n",
      "\n\n",
      "\n```\n",
      "\n~~~\n",
      "\n|a|b|\n|-|-|\n",
      "|",
      "\n#### ",
      "**",
      "`",
    ];
    const piece = fc.constantFrom(...marks, "\n- [ ] ", "\n> ", "🥒", " word", "long ".repeat(150));
    const property = fc.property(fc.array(piece, { maxLength: 80, size: "max" }), (pieces) => {
      const markdown = pieces.map((each, index) => `${each} w${index}w `).join("");
      const parts = splitForDiscord(markdown);
      expect(parts.filter((part) => part.length > 2000 || part.trim() === "")).toEqual([]);
      expect(new Set(parts.join("\n").match(/w\d+w/g)).size).toBe(pieces.length);
    });
    await fc.assert(property, { seed: 6, numRuns: 100 });
  });
});

describe("what it missed", () => {
  test("comes in order and before anything new, though one channel is slow and one gone", async () => {
    const { fake, listen, texts, heard, clock, log } = await bare();
    const first = await listen();
    for (const group of [THREAD, RANDOM]) fake.hear({ group, mention: true, text: "Before" });
    await eventually(texts).toHaveLength(2);
    await first.stop();
    heard.length = 0;

    for (let index = 0; index < 250; index++) {
      fake.hear({ group: THREAD, mention: index % 60 === 0, text: `${index}` });
    }
    fake.hear({ group: THREAD, mention: true, text: "Malformed", attachments: [{ id: "1" }] });
    fake.failReads(THREAD, "limited");
    fake.failReads(RANDOM, "gone");
    await listen();
    fake.hear({ group: THREAD, mention: true, text: "New" });
    fake.hear({ text: "Direct" });
    await eventually(() => log.join()).toContain(`${RANDOM} cannot be read`);
    await eventually(() => log.join()).toContain(`${THREAD} will be read in 120`);
    await eventually(texts).toEqual(["Direct"]);
    fake.failReads(THREAD, undefined);
    // The malformed one has no text. The server drops the second "New", by its id.
    const missed = ["0", "60", "120", "180", "240", "", "New", "New"];
    await clock.eventually(texts, 60_000).toEqual(["Direct", ...missed]);
    expect(heard[1]).toMatchObject({ chat: GENERAL, thread: THREAD, group: true });
  });

  test("includes a chat's first message, if that could not be stored", async () => {
    const { fake, listen, texts } = await bare();
    const { ended } = await listen(() => Promise.reject(new Error("The disk is full.")));
    fake.hear({ text: "One" });
    fake.hear({ text: "Two" });
    expect(await ended).toContain("The disk is full.");
    await listen();
    await eventually(texts).toEqual(["One", "Two"]);
  });

  test("is not looked for in a stranger's chat", async () => {
    const { fake, listen, texts, stored } = await bare();
    const { stop } = await listen();
    for (const user of fake.users) fake.hear({ user, text: "Hi" });
    await eventually(texts).toHaveLength(2);
    await stop();
    expect(stored.get("cursors")).toMatchObject([{ channel: fake.chatOf(fake.users[0]) }]);
  });

  test("is looked for in the 200 chats that spoke to it last", async () => {
    const stored = Array.from({ length: 200 }, (_, index) => ({ channel: `${index}`, after: "1" }));
    const cursors = await loadCursors({ get: async () => stored, set: async () => {} });
    for (const channel of ["0", "200"]) await cursors.mark({ channel, after: "2" });
    expect(cursors.latestFirst()).toHaveLength(200);
    expect(["0", "1", "200"].map((id) => Boolean(cursors.get(id)))).toEqual([true, false, true]);
  });
});

describe("its connection", () => {
  test.each([
    ["upgrade", "silence", "did not answer the login"],
    ["identify", "silence", "did not answer the login"],
    ["upgrade", 502, "gateway cannot be reached"],
  ])("leaves no socket open when the %s meets %s", async (step, trouble, reason) => {
    const { fake, listen, clock } = await bare();
    fake.gateway.intercept = (each) => (each === step ? trouble : undefined);
    const listening = listen();
    await eventually(() => fake.gateway.steps).toContain(step);
    if (trouble === "silence") clock.advance(90_000);
    expect(await (await listening).ended).toContain(reason);
    await eventually(fake.gateway.openSockets).toBe(0);
  });

  test("is not tried again without the Message Content intent", async () => {
    const fake = await fakeDiscord();
    fake.gateway.intercept = (step) => (step === "identify" ? 4014 : undefined);
    const run = await server({ config: { channels: { discord: fake.settings } } });
    await eventually(() => run.stderr).toMatch(/is down.*Switch on Message Content Intent/);
    expect(run.stderr).not.toContain("Trying again");
  });
});

proxyContract(fakeDiscord);
