// What was said to the bot while it was logged out, in places where it had never been spoken to.

import { expect, test } from "vitest";
import { bareChannel } from "../../../../test/support/bare-channel.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import discord from "../index.ts";
import { fakeDiscord, GENERAL, OLD_THREAD, RANDOM, THREAD } from "./fake-discord.ts";

const HOUR = 3_600_000;

async function start(before) {
  const clock = manualClock();
  const fake = await fakeDiscord(clock);
  before?.(fake);
  clock.advance(1000);
  let run = await serveOn(fake, { clock });
  const { api, workspace } = run;

  async function whileDown(happen) {
    await run.stop();
    await eventually(fake.gateway.openSockets).toBe(0);
    happen();
    run = await serveOn(fake, { clock, api, workspace });
  }
  const answered = () => fake.sent.map(({ chat }) => chat).sort();
  return { fake, clock, api, whileDown, answered };
}

test("a first direct message, and a mention in a new channel or thread, are answered once", async () => {
  const { fake, clock, api, whileDown, answered } = await start((fake) => {
    fake.hear({ group: GENERAL, mention: true, text: "From before the first login" });
  });
  const direct = fake.users.map(fake.chatOf);
  await whileDown(() => {
    for (const user of fake.users) fake.hear({ user, text: "Hello" });
    for (const group of [GENERAL, THREAD, OLD_THREAD]) {
      fake.hear({ group, text: "Other talk" });
      fake.hear({ group, mention: true, text: "Hello" });
    }
    fake.hear({ group: RANDOM, mention: true, text: "Out of reach" });
    fake.failReads(RANDOM, "forbidden");
    clock.advance(2 * HOUR);
  });
  await eventually(answered).toEqual([GENERAL, THREAD, OLD_THREAD, ...direct]);
  for (const at of api.requests.keys()) expect(spoken(api, at)).toEqual(["user: Hello"]);

  await whileDown(() => fake.hear({ group: GENERAL, mention: true, text: "Again" }));
  await eventually(answered).toEqual([GENERAL, GENERAL, THREAD, OLD_THREAD, ...direct]);
  expect(fake.opened.sort()).toEqual(fake.users);
});

test("a new message does not overtake a missed one, and one over six days old is left", async () => {
  const { fake, clock, api, whileDown } = await start();
  await whileDown(() => {
    fake.hear({ group: GENERAL, mention: true, text: "Stale" });
    clock.advance(7 * 24 * HOUR);
    fake.hear({ group: GENERAL, mention: true, text: "Missed" });
    fake.failReads(GENERAL, "busy");
  });
  fake.hear({ group: GENERAL, mention: true, text: "New" });
  fake.failReads(GENERAL, undefined);
  await clock.eventually(() => fake.sent).toHaveLength(2);
  expect(spoken(api, 1)).toEqual(["user: Missed", "assistant: ok", "user: New"]);
});

test("a new message in a direct chat with no cursor comes after the missed ones", async () => {
  const clock = manualClock();
  const { fake, listen, texts } = await bareChannel(discord, await fakeDiscord(clock));
  await (await listen()).stop();
  await eventually(fake.gateway.openSockets).toBe(0);
  clock.advance(1000);
  fake.hear({ text: "Missed" });
  await listen();
  fake.hear({ text: "New" });
  await eventually(texts).toContain("New");
  expect(texts()[0]).toBe("Missed");
});
