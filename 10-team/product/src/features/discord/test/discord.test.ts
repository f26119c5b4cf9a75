import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { channelContract, serveOn } from "../../../../test/support/channel-contract.ts";
import { bare } from "./discord-helpers.ts";
import { BOT, fakeDiscord, GENERAL, ROLE, snowflake, THREAD } from "./fake-discord.ts";

channelContract(fakeDiscord);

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
