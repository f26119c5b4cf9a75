// One thing that arrives as several messages gets one turn and one reply.

import { describe, expect, test } from "vitest";
import { groupParts } from "../src/base/channels/group-parts.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { heldReply } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { clockedChats, spoken } from "./support/shared/inbound.ts";
import { testChannel } from "./support/test-channel.ts";
import { png } from "./support/tools.ts";

const imagesIn = (request) =>
  request.messages.at(-1).content.filter(({ type }) => type === "image");
const forward = (text, from = "Ann") =>
  `user: <quoted-message kind="forward" from="${from}">\n${text}\n</quoted-message>`;

describe("in a chat app", () => {
  const part = { moreWithinMs: 1000 };
  const photo = (side) => ({ ...part, file: { name: "photo.png", bytes: png(side, side) } });
  const forwarded = (text, from = "Ann") => ({
    ...part,
    shared: [{ kind: "forward", from, text }],
  });
  /** Each message has the time at which it was sent, as on a real platform. */
  const start = () =>
    clockedChats(({ now }) => {
      const fake = testChannel();
      const { hear } = fake;
      return Object.assign(fake, { hear: (message) => hear({ sentAt: +now(), ...message }) });
    });

  test("an album is one message, even if the server restarts between its photos", async () => {
    const first = await start();
    const { fake, api } = first;
    await first.tell("Which is best?", photo(1));
    await first.tell("", photo(2));
    await first.stop();
    fake.hear(photo(3));
    const run = await first.restart();
    await eventually(fake.unacknowledged).toBe(0);
    await run.replies().toEqual(["ok"]);
    expect(api.requests).toHaveLength(1);
    expect(imagesIn(api.requests[0])).toHaveLength(3);
    expect(api.said().at(-1)).toBe("user: Which is best?");
  });

  test.each([
    ["split text", { text: "a", ...part, isCut: true }, { text: "the rest" }, /athe rest/],
    ["a run of forwards", forwarded("One"), forwarded("Two"), /One.*Two/s],
  ])("%s gets one reply across a restart", async (_what, before, after, whole) => {
    const first = await start();
    const { fake, api } = first;
    await first.tell("", before);
    await first.stop();
    fake.hear(after);
    const run = await first.restart();
    await eventually(fake.unacknowledged).toBe(0);
    await run.replies().toEqual(["ok"]);
    expect(api.requests).toHaveLength(1);
    expect(api.said().join()).toMatch(whole);
  });

  test.each([
    [true, ""],
    [false, "\n"],
  ])("a long text with isCut %s is whole again, with no wait at its end", async (isCut, gap) => {
    const { fake, api, tell } = await start();
    await tell("a", { ...part, isCut });
    await tell("the rest");
    await eventually(() => fake.texts()).toEqual(["ok"]);
    expect(spoken(api, 0)).toEqual([`user: a${gap}the rest`]);
  });

  test("forwards and the comment after them are one message, and a command stays apart", async () => {
    const { api, tell, replies } = await start();
    await tell("", forwarded("/clear"));
    await tell("", forwarded("Two", "Bo"));
    await tell("Who is right?");
    await replies().toEqual(["ok"]);
    expect(spoken(api, 0)).toEqual([
      forward("/clear"),
      forward("Two", "Bo"),
      "user: Who is right?",
    ]);

    await tell("", forwarded("Three"));
    await tell("/name Jars");
    await replies().toEqual(["ok", "ok", expect.stringContaining("Jars")]);
  });

  test.each([
    ["an answer", "Summarise what?"],
    ["a tool call", [call("write", { path: "a.txt", content: "" })]],
  ])("a comment starts at once, and %s made without its forward is dropped", async (_, early) => {
    const { api, tell, replies } = await start();
    const reply = heldReply(early);
    api.script(reply, "It is about dill.");
    await tell("Summarise this");
    await eventually(() => api.requests).toHaveLength(1);
    await tell("", forwarded("Dill"));
    reply.release();
    await replies().toEqual(["It is about dill."]);
    expect(api.requests).toHaveLength(2);
    expect(api.requests[1].messages).toHaveLength(1);
    expect(spoken(api, 1)).toEqual(["user: Summarise this", forward("Dill")]);
  });

  test("a forward that comes much later, or from someone else, gets its own reply", async () => {
    const { fake, api, tell, replies, clock } = await start();
    const reply = heldReply("First.");
    api.script(reply);
    await tell("Think", { group: fake.group });
    await eventually(() => api.requests).toHaveLength(1);
    clock.advance(60_000);
    await tell("", { group: fake.group, ...forwarded("Mine") });
    await tell("", { group: fake.group, user: "22", ...forwarded("Theirs") });
    reply.release();
    await replies().toEqual(["First.", "ok", "ok"]);
  });

  test("/stop drops the parts that are waiting", async () => {
    const { api, tell, ask } = await start();
    await tell("", forwarded("One"));
    await tell("", forwarded("Two"));
    expect(await ask("/stop")).toBe("Dropped 2 waiting messages.");
    await ask("Hi");
    expect(spoken(api, 0)).toEqual(["user: Hi"]);
  });
});

test("a group's text that is not for the bot is held in memory, and never stored", async () => {
  const [stored, received] = [[], []];
  const state = { get: async () => undefined, set: async (_key, value) => stored.push(value) };
  const line = { admits: () => true, receive: async ({ id }) => received.push(id) };
  const receive = await groupParts(state, line);
  const part = { group: true, chat: "-500", user: "11", text: "", moreWithinMs: 1000 };
  const offer = (more, isAddressed) => receive({ message: { ...part, ...more }, isAddressed });
  await offer({ id: "1", text: "Private" }, false);
  await offer({ id: "2", shared: [{ kind: "forward", text: "Private" }] }, false);
  await offer({ id: "3", files: [{ name: "a.png", ref: "photo-ref" }] }, false);
  expect(JSON.stringify(stored)).toContain("photo-ref");
  expect(JSON.stringify(stored)).not.toContain("Private");
  expect(received).toEqual([]);
  await offer({ id: "4", text: "See these" }, true);
  expect(received).toEqual(["1", "2", "3", "4"]);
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
