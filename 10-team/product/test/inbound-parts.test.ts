// One thing that arrives as several messages gets one turn and one reply.
// Needs: api, discord, postgres, telegram, wechat, wecom
import { describe, expect, test } from "vitest";
import { fakeDiscord, GENERAL } from "../src/features/discord/test/fake-discord.ts";
import { spoken } from "../src/features/postgres/test/machines.ts";
import { fakeWechat } from "../src/features/wechat/test/fake-wechat.ts";
import { fakeWecom } from "../src/features/wecom/test/fake-wecom.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { serveOn } from "./support/channel-contract.ts";
import { heldReply } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { forwardedBy, onTelegram } from "./support/shared/inbound.ts";
import { png } from "./support/tools.ts";

const imagesIn = (request) =>
  request.messages.at(-1).content.filter(({ type }) => type === "image");
const forward = (text, from = "Ann") =>
  `user: <quoted-message kind="forward" from="${from}">\n${text}\n</quoted-message>`;

describe("on Telegram", () => {
  const photo = (fake, side) => ({ photo: [fake.store(png(side, side))], media_group_id: "7" });

  test("an album is one message, even if the server restarts between its photos", async () => {
    const first = await onTelegram();
    const { fake, api } = first;
    await first.tell("Which is best?", photo(fake, 1));
    await first.tell("", photo(fake, 2));
    await first.stop();
    fake.hear(photo(fake, 3));
    const run = await first.restart();
    await eventually(fake.unacknowledged).toBe(0);
    await run.replies().toEqual(["ok"]);
    expect(api.requests).toHaveLength(1);
    expect(imagesIn(api.requests[0])).toHaveLength(3);
    expect(api.said().at(-1)).toBe("user: Which is best?");
  });

  test.each([
    ["split text", ["a".repeat(4096)], ["the rest"], `${"a".repeat(4096)}the rest`],
    ["a run of forwards", ["One", forwardedBy("Ann")], ["Two", forwardedBy("Ann")], "Two"],
  ])("%s gets one reply across a restart", async (_what, [start, from], [rest, more], whole) => {
    const first = await onTelegram();
    const { fake, api } = first;
    await first.tell(start, from);
    await first.stop();
    fake.hear({ text: rest, ...more });
    const run = await first.restart();
    await eventually(fake.unacknowledged).toBe(0);
    await run.replies().toEqual(["ok"]);
    expect(api.requests).toHaveLength(1);
    for (const part of [start, whole]) expect(api.said().join()).toContain(part);
  });

  test.each([
    [4096, ""],
    [4095, "\n"],
    [2100, "\n"],
  ])(
    "a text cut after %i characters is whole again, with no wait at its end",
    async (size, gap) => {
      const { fake, api, tell } = await onTelegram();
      await tell("a".repeat(size));
      await tell("the rest");
      await eventually(() => fake.texts()).toEqual(["ok"]);
      expect(spoken(api, 0)).toEqual([`user: ${"a".repeat(size)}${gap}the rest`]);
    },
  );

  test("forwards and the comment after them are one message, and a command stays apart", async () => {
    const { api, tell, replies } = await onTelegram();
    await tell("/clear", forwardedBy("Ann"));
    await tell("Two", forwardedBy("Bo"));
    await tell("Who is right?");
    await replies().toEqual(["ok"]);
    expect(spoken(api, 0)).toEqual([
      forward("/clear"),
      forward("Two", "Bo"),
      "user: Who is right?",
    ]);

    await tell("Three", forwardedBy("Ann"));
    await tell("/name Jars");
    await replies().toEqual(["ok", "ok", expect.stringContaining("Jars")]);
  });

  test.each([
    ["an answer", "Summarise what?"],
    ["a tool call", [call("write", { path: "a.txt", content: "" })]],
  ])("a comment starts at once, and %s made without its forward is dropped", async (_, early) => {
    const { api, tell, replies } = await onTelegram();
    const reply = heldReply(early);
    api.script(reply, "It is about dill.");
    await tell("Summarise this");
    await eventually(() => api.requests).toHaveLength(1);
    await tell("Dill", forwardedBy("Ann"));
    reply.release();
    await replies().toEqual(["It is about dill."]);
    expect(api.requests).toHaveLength(2);
    expect(api.requests[1].messages).toHaveLength(1);
    expect(spoken(api, 1)).toEqual(["user: Summarise this", forward("Dill")]);
  });

  test("a forward that comes much later, or from someone else, gets its own reply", async () => {
    const { fake, api, tell, replies, clock } = await onTelegram();
    const reply = heldReply("First.");
    api.script(reply);
    await tell("Think", { group: fake.group });
    await eventually(() => api.requests).toHaveLength(1);
    clock.advance(60_000);
    await tell("Mine", { group: fake.group, ...forwardedBy("Ann") });
    await tell("Theirs", { group: fake.group, user: "22", ...forwardedBy("Ann") });
    reply.release();
    await replies().toEqual(["First.", "ok", "ok"]);
  });

  test("in a group, the parts that do not mention the bot come too, and other talk does not", async () => {
    const first = await onTelegram();
    const { fake, api } = first;
    const group = { group: fake.group, mention: false };
    await first.tell("Private", { ...group, user: "22", ...forwardedBy("Bo") });
    await first.tell("", { ...group, ...photo(fake, 1) });
    const run = await first.restart();
    await run.tell("Compare", { ...group, ...photo(fake, 2), mention: true });
    await run.tell("", { ...group, ...photo(fake, 3) });
    await run.tell("Lunch, anyone?", group);
    await run.replies().toEqual(["ok"]);
    expect(imagesIn(api.requests[0])).toHaveLength(3);
    expect(api.said().join()).not.toMatch(/Private|Lunch/);
  });

  test("/stop drops the parts that are waiting", async () => {
    const { api, tell, ask } = await onTelegram();
    await tell("One", forwardedBy("Ann"));
    await tell("Two", forwardedBy("Ann"));
    expect(await ask("/stop")).toBe("Dropped 2 waiting messages.");
    await ask("Hi");
    expect(spoken(api, 0)).toEqual(["user: Hi"]);
  });
});

test("on Discord, a forward and the comment that mentions the bot are one message", async () => {
  const fake = await fakeDiscord();
  const { api } = await serveOn(fake);
  fake.hear({ group: GENERAL, message_snapshots: [{ message: { content: "Dill" } }] });
  fake.hear({ group: GENERAL, mention: true, text: "True?" });
  await eventually(() => fake.sent).toHaveLength(1);
  expect(spoken(api, 0)).toEqual([expect.stringMatching(/"forward">\nDill/), "user: True?"]);
});

test.each([
  ["WeChat", fakeWechat],
  ["WeCom", fakeWecom],
])("on %s, 12 files and then their caption get one reply", async (_, makeFake) => {
  const fake = await makeFake();
  const { api, clock } = await serveOn(fake);
  api.otherwise = () => (api.said().join().includes("Add them up") ? "66" : "Too early.");
  for (let index = 0; index < 12; index++) {
    fake.hear({ file: { name: `${index}.txt`, bytes: Buffer.from(`${index}`) } });
  }
  fake.hear({ text: "Add them up" });
  await clock.eventually(() => fake.sent, 20).toMatchObject([{ text: "66" }]);
  expect(
    api
      .said()
      .join()
      .match(/<file name/g),
  ).toHaveLength(12);
});

describe("in the terminal, several lines in one read", () => {
  test.each([
    [["a\rb\rc", KEYS.enter], "a\nb\nc"],
    [["a\r\n\tb\r\n/exit\r"], "a\n\tb\n/exit"],
    [[`a\r${"b".repeat(1021)}\r`, "c", KEYS.enter], `a\n${"b".repeat(1021)}\nc`],
  ])("are one message: %#", async (reads, text) => {
    const api = await fakeApi();
    const tty = await terminal(api);
    for (const read of reads) tty.press(read);
    await eventually(tty.screen).toMatch(/pickle> ok\n\nyou>$/);
    expect(api.said()).toEqual([`user: ${text}`]);
  });

  test("are one message with TERM=dumb too", async () => {
    const api = await fakeApi();
    const tty = await terminal({ env: { ...api.env, TERM: "dumb" } });
    tty.press("a\rb\rc");
    tty.press(KEYS.enter);
    await eventually(tty.screen).toContain("ok");
    expect(api.said()).toEqual(["user: a\nb\nc"]);
  });
});
