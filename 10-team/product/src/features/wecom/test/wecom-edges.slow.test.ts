// The rarer and longer cases of WeCom. The main paths are in wecom.test.ts.

import { describe, expect, test } from "vitest";
import { bareChannel } from "../../../../test/support/bare-channel.ts";
import { proxyContract } from "../../../../test/support/behind-proxy.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { server } from "../../../../test/support/server.ts";
import { splitForWecom, wecomMarkdown } from "../format.ts";
import wecom from "../index.ts";
import { fakeWecom } from "./fake-wecom.ts";

/** The channel with no server behind it. */
async function listening(fake, { state, receive } = {}) {
  const { channel, clock, heard, listen } = await bareChannel(wecom, fake, { stored: state });
  const { ended, stop } = await listen(receive);

  /** Has someone write, and starts a turn for it, which the result can end. */
  async function ask(message) {
    const [before, turn] = [heard.length, new AbortController()];
    fake.hear(message);
    await eventually(() => heard.length).toBe(before + 1);
    channel.attend(heard.at(-1), turn.signal);
    await eventually(() => fake.open.size).toBeGreaterThan(0);
    return turn;
  }
  const send = (text) => channel.send({ chat: fake.users[0] }, text, "1");
  return { clock, heard, ask, send, ended, stop };
}

describe("the placeholder", () => {
  test("in a group gives way to its own answer, whichever comes first", async () => {
    const fake = await fakeWecom();
    const { api } = await serveOn(fake, { config: { dm_scope: "per-guild-peer" } });
    const [slow, quick] = fake.users;
    api.script(async () => {
      fake.hear({ user: quick, group: fake.group, mention: true, text: "Quick?" });
      await eventually(fake.texts).toEqual(["Quick."]);
      return "Slow.";
    }, "Quick.");
    fake.hear({ user: slow, group: fake.group, mention: true, text: "Slow?" });
    await eventually(() => fake.sent).toMatchObject([
      { replyTo: "Quick?", text: "Quick." },
      { replyTo: "Slow?", text: "Slow." },
    ]);
  });

  test("is closed when no answer comes, when it grows old, and when the server stops", async () => {
    const fake = await fakeWecom();
    const run = await listening(fake);
    (await run.ask({ text: "Silent" })).abort();
    await run.clock.eventually(fake.texts, 5000).toEqual(["(Received.)"]);

    await run.ask({ text: "Slow" });
    await run.clock.eventually(() => fake.open.size, 100_000).toBe(0);
    await run.send("At last.");
    expect(fake.postponed).toMatchObject([{ chat: fake.users[0], replyTo: "Slow" }]);
    expect(fake.sent.slice(1)).toEqual([{ chat: fake.users[0], text: "At last." }]);

    await run.ask({ text: "Cut off" });
    await run.stop();
    expect(fake.open.size).toBe(0);
    await eventually(fake.connected).toBe(false);
  });

  test("that an earlier process left behind is replaced too", async () => {
    const [fake, state] = [await fakeWecom(), new Map()];
    const first = await listening(fake, { state });
    await first.ask({ text: "Go" });
    fake.dropConnection();
    expect(await first.ended).toContain("closed");
    await (await listening(fake, { state })).send("Back.");
    expect(fake.sent).toMatchObject([{ text: "Back.", replyTo: "Go" }]);
  });

  test("that WeCom has let expire gives way to a push", async () => {
    const fake = await fakeWecom();
    const run = await listening(fake);
    await run.ask({ text: "Go" });
    fake.expireCallbacks();
    await run.send("Pushed.");
    expect(fake.sent).toEqual([{ chat: fake.users[0], text: "Pushed." }]);
  });
});

test("a rate limit is a wait, and a connection that is not subscribed is given up", async () => {
  const fake = await fakeWecom();
  const run = await listening(fake);
  await run.ask({ text: "Go" });
  fake.failSends(fake.users[0], "limited");
  await expect(run.send("Hi")).rejects.toMatchObject({ waitMs: 60_000 });
  fake.failSends(fake.users[0], "unsubscribed");
  await expect(run.send("Hi")).rejects.toThrow("WeCom answered 846609");
  expect(await run.ended).toContain("846609");
});

test("thrown out by a second connection, it says so and stays out", async () => {
  const fake = await fakeWecom();
  const run = await serveOn(fake);
  fake.evict();
  await eventually(() => run.stderr).toContain("Another program has connected");
  run.clock.advance(600_000);
  await run.stop();
  expect(run.stderr).not.toContain("Trying again");
  expect(fake.connections).toBe(1);
});

test("a subscription that is never answered is tried again", async () => {
  const fake = Object.assign(await fakeWecom(), { silent: true });
  const run = await server({ config: { channels: { wecom: fake.settings } } });
  await eventually(() => fake.connections).toBe(1);
  await run.clock.eventually(() => run.stderr, 10_000).toContain("(no answer)");
  fake.silent = false;
  await run.clock.eventually(() => run.stderr).toContain("wecom is up");
});

test("a message that cannot be stored at first is tried again, in its turn", async () => {
  const fake = await fakeWecom();
  const tried = [];
  async function receive({ text }) {
    if (tried.push(text) === 1) throw new Error("The disk is full.");
  }
  const run = await listening(fake, { receive });
  fake.hear({ text: "One" });
  fake.hear({ from: "nobody" });
  fake.hear({ msgtype: "voice", voice: { content: "Two" } });
  await run.clock.eventually(() => tried).toEqual(["One", "One", "Two"]);
});

test("a reply pings nobody and loads no image, and still fits", () => {
  expect(wecomMarkdown("<@all> !![a](b) `vec![1]`\n```\nvec![2]\n```")).toBe(
    "<\u200b@all> [a](b) `vec![1]`\n```\nvec![2]\n```",
  );
  const parts = splitForWecom("<@all> ".repeat(2900)).map(wecomMarkdown);
  expect(parts.map((part) => Buffer.byteLength(part) <= 20_480)).toEqual([true, true]);
});

proxyContract(fakeWecom);
