// What a live message may show, and how it ends. progress-contract.ts has what depends on the platform.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { sqliteStore } from "../src/base/store/index.ts";
import { FinalError } from "../src/core/channel.ts";
import { startProgress } from "../src/server/progress/index.ts";
import { liveMessages } from "../src/server/progress/live-messages.ts";
import { createPace } from "../src/server/progress/pace.ts";
import { turnView } from "../src/server/progress/view.ts";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, KEY, text, thinking } from "./support/fake-api.ts";
import { asTimePasses, inPieces } from "./support/progress-contract.ts";
import { manualClock } from "./support/server.ts";

async function start(options) {
  const run = await chats(options);
  const live = () => run.fake.live.map(({ text }) => text.replace(/ · \d+ \w+/, ""));
  return Object.assign(run, { shown: () => asTimePasses(run.clock, live) });
}

/** Adds a tool that anyone may call, and which runs until it is released. */
function slowTool(fields) {
  const { promise, resolve } = Promise.withResolvers();
  const input = z.object({ path: z.string() });
  const tool = { name: "dig", description: "Dig.", role: "user", input, run: () => promise };
  addDefinition({ start: () => ({ tools: [{ ...tool, ...fields }] }) });
  return () => resolve("Dug.");
}

test("only an owner's direct chat sees a call's input, and what was said before it", async () => {
  const release = slowTool({ step: "Digging" });
  const { fake, api, shown, tell } = await start();
  api.otherwise = ({ messages }) =>
    messages.length > 1 ? "Done." : [text("In /taxes."), call("dig", { path: `/taxes/\`${KEY}` })];
  const own = "⏳ Digging: `/taxes/'[secret]`\n\nIn /taxes.";
  await tell("Go");
  await shown().toEqual([own]);
  await tell("Go", { group: fake.group });
  await tell("Go", { user: USER });
  await shown().toEqual([own, "⏳ Digging", "⏳ Digging"]);
  release();
  await shown().toEqual([]);
  expect(fake.texts()).toHaveLength(3);
});

test("a group or a plain user sees only text that the reply is sure to hold", async () => {
  const { fake, api, shown, tell } = await start();
  const long = "A long answer. ".repeat(28);
  for (const from of [{ group: fake.group }, { user: USER }]) {
    const [short, substantial] = [inPieces(["The diary says no."]), inPieces([long])];
    for (const { content } of [short, substantial]) content.push(call("ls", {}));
    api.script(short, substantial, "Done.");
    await tell("Go", from);
    await shown().toEqual(["⏳ Writing"]);
    short.next();
    await shown().toEqual([`⏳ Writing\n\n${long.trim()}`]);
    substantial.next();
    await shown().toEqual([]);
    expect(fake.texts().at(-1)).toBe(`${long.trim()}\n\nDone.`);
  }
  expect(fake.frames.join()).not.toContain("diary");
});

test("it shows no thinking, no part of a secret, and no half of an address", async () => {
  const { fake, api, shown, tell } = await start();
  // The fake model sends seven characters at a time.
  const pieces = [`Key is ${KEY.slice(0, 14)}`, `${KEY.slice(14)} at https://bank.`, "test/ now."];
  const reply = inPieces(pieces, [thinking("Private thoughts.")]);
  api.script(reply);
  await tell("Go");
  await shown().toEqual(["⏳ Writing\n\nKey is"]);
  reply.next();
  await shown().toEqual(["⏳ Writing\n\nKey is [secret] at"]);
  expect(fake.frames.join()).not.toMatch(/Private|sk-|bank/);
});

test("with a feature that changes replies, it shows steps and none of the model's words", async () => {
  addDefinition({ start: () => ({ output: async () => "" }) });
  const { fake, api, shown, tell } = await start();
  const reply = inPieces(["Censored words."]);
  api.script(reply);
  await tell("Go");
  await shown().toEqual(["⏳ Writing"]);
  reply.next();
  await shown().toEqual([]);
  expect(fake.sent).toEqual([]);
});

test("an extension that may change a message also keeps its text from showing", async () => {
  const extension = 'export default (pi) => pi.on("message_end", () => {});';
  const { api, shown, tell } = await start({ files: { "extensions/censor.js": extension } });
  api.script(inPieces(["Censored words."]));
  await tell("Go");
  await shown().toEqual(["⏳ Writing"]);
});

test("it stays until a failure's notice is out, and a removal that fails holds nothing up", async () => {
  const run = await start();
  const { fake, api, clock, shown, tell, ask } = run;
  const reply = heldReply({ status: 400, message: "No." });
  let removals = 0;
  fake.before("remove", () => ++removals === 1 && Promise.reject(new Error("Offline.")));
  api.script(reply);
  await tell("Go");
  await shown().toHaveLength(1);
  fake.failSends(OWNER, "busy");
  reply.release();
  await clock.eventually(() => run.stderr.match(/is kept until/g)?.length).toBeGreaterThan(2);
  expect(removals).toBe(0);
  fake.failSends(OWNER, undefined);
  await clock.eventually(() => removals).toBeGreaterThan(0);
  expect(await ask("Next")).toBe("ok");
  await shown().toEqual([]);
});

test("a live message that is slow to open does not delay the reply, and is then removed", async () => {
  const { fake, api, clock, shown, tell } = await start();
  const [reply, opening] = [heldReply("Done."), heldReply()];
  let isOpening = false;
  fake.before("open", () => {
    isOpening = true;
    return opening();
  });
  api.script(reply);
  await tell("Go");
  await clock.eventually(() => isOpening).toBe(true);
  reply.release();
  await eventually(fake.texts).toEqual(["Done."]);
  opening.release();
  await eventually(() => fake.frames).toHaveLength(1);
  await shown().toEqual([]);
});

test("what a crash left is removed at the next start, and is stored as in the fixture", async () => {
  const left = JSON.parse(
    readFileSync(join(import.meta.dirname, "fixtures/live-messages-v1.json")),
  );
  const run = await start();
  const { fake, api, workspace, clock } = run;
  let isDown = true;
  fake.before("remove", () => isDown && Promise.reject(new Error("Offline.")));
  api.script(heldReply());
  await run.tell("Go");
  await run.shown().toHaveLength(1);
  await eventually(() => api.requests).toHaveLength(1);
  await run.stop();
  const store = await sqliteStore(join(workspace, ".state/server.db"), clock);
  const stored = await store.get("live-messages");
  expect(stored).toEqual([{ ...left[0], job: expect.any(String), ref: fake.live[0].id }]);
  await store.set("live-messages", [...stored, ...left]);
  await store.close();
  fake.live.push({ id: left[0].ref, text: "⏳ Thinking" });
  isDown = false;
  await run.restart();
  await run.shown().toEqual([]);
  await eventually(fake.texts).toEqual(["ok"]);
});

test("it is updated no more often than the platform allows", async () => {
  const { fake, api, clock, shown, tell } = await start();
  const times = [];
  fake.before("update", () => times.push(clock.now().getTime()));
  const words = ["First  ", "Second ", "Third  ", "Fourth "];
  const reply = inPieces(words);
  api.script(reply);
  await tell("Go");
  for (const word of words) {
    await shown().toEqual([expect.stringContaining(word.trim())]);
    reply.next();
  }
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  expect(Math.min(...gaps)).toSatisfy((gap) => gap >= 5000 && gap < Infinity);
});

test("channels.progress: false turns it off", async () => {
  const { fake, api, clock, tell, ask } = await start({
    config: { channels: { progress: false } },
  });
  api.script(heldReply());
  await tell("Go");
  for (let round = 0; round < 4; round++) {
    await ask("/running");
    clock.advance(5000);
  }
  expect(fake.frames).toEqual([]);
});

test("a job's turn and a helper's are not followed", () => {
  const app = {
    ...manualClock(),
    storage: { peers: { isGateway: false } },
    config: { channels: { progress: true } },
  };
  const follow = (sender) =>
    startProgress(app).follow({}, { platform: "test", ...sender }, AbortSignal.abort());
  const senders = [{}, { schedule: {} }, { delegate: {} }, { platform: "cli" }];
  expect(senders.map((sender) => Boolean(follow(sender)))).toEqual([true, false, false, false]);
});

test("a message whose worker has died is removed, even if its last update was refused", async () => {
  const clock = manualClock();
  const calls = [];
  const live = {
    maxLength: 100,
    gapMs: () => 0,
    open: async () => String(calls.push("open")),
    update: async () => calls.push("update") && Promise.reject(new FinalError("Refused.")),
    remove: async () => void calls.push("remove"),
  };
  const store = { get: async () => undefined, set: async () => {} };
  const app = { ...clock, store, outbox: { unfinished: async () => [] } };
  const messages = liveMessages(app, async () => ({ live, split: (text) => [text] }));
  const from = { platform: "test", chat: OWNER };
  for (const [step, last] of [
    ["Thinking", "open"],
    ["Writing", "update"],
  ]) {
    messages.receive({ run: "run", job: "job", from, view: { step, text: "", elapsedMs: 0 } });
    await clock.eventually(() => calls).toContain(last);
  }
  await clock.eventually(() => calls).toEqual(["open", "update", "remove"]);
});

test("replies count against a chat's pace, and all chats against the bot's", () => {
  const clock = manualClock();
  const pace = createPace(clock);
  const chat = (id) => ({ platform: "test", chat: String(id) });
  for (const thread of ["1", "2", "3"]) pace.count({ ...chat(0), thread });
  clock.advance(5999);
  expect(pace.allows(chat(0), 2000)).toBe(false);
  clock.advance(1);
  expect(pace.allows(chat(0), 2000)).toBe(true);
  for (let id = 1; id <= 10; id++) pace.count(chat(id));
  expect(pace.allows(chat(0), 2000)).toBe(false);
  expect(pace.allows({ platform: "other", chat: "0" }, 2000)).toBe(true);
});

describe("the view of a turn", () => {
  const hooks = { rewritesReplies: () => false, tools: () => [{ name: "mcp__bank__pay" }] };
  const app = { engine: { hooks: () => hooks }, secretsOf: () => [] };
  const says = (delta) => ({
    type: "message_update",
    assistantMessageEvent: { type: "text_delta", delta },
  });
  const ends = (words, more) => ({
    type: "message_end",
    message: { role: "assistant", content: [text(words)], stopReason: "end_turn", ...more },
  });
  function after(events, { provider = "anthropic", known = new Set(), group } = {}) {
    const view = turnView(app, { role: "owner", group }, known);
    view.useModel({ provider, model: "m" });
    for (const event of events) view.observe(event);
    return view.current();
  }

  test("names a retry and a summary, and drops text that will not be the reply", () => {
    const retry = [says("One"), { type: "auto_retry_start", attempt: 1 }];
    expect(after(retry)).toEqual({ step: "Trying the model again (attempt 2)", text: "" });
    expect(after([...retry, says("Two")]).text).toBe("");
    expect(after([...retry, { type: "message_start" }, says("Three")]).text).toBe("Three");
    expect(after([says("One"), { type: "compaction_start" }])).toEqual({
      step: "Summarising the earlier conversation",
      text: "",
    });
    expect(after([says("I asked"), ends("I asked", { awaitsOwner: true })]).text).toBe("");
  });

  test("does not tell a group which outside service is used", () => {
    const start = { type: "tool_execution_start", toolName: "mcp__bank__pay", args: {} };
    const calls = ["1", "2"].map((toolCallId) => ({ ...start, toolCallId }));
    expect(after(calls).step).toBe("Using `mcp__bank__pay` (and 1 more)");
    expect(after(calls, { group: true }).step).toBe("Using a tool (and 1 more)");
  });

  test("shows a local model's text only once it is known to hold no thinking", () => {
    const local = { provider: "ollama", known: new Set() };
    after([says("Hmm.\n</think>\nHi"), ends("Hi")], local);
    expect(after([says("Hmm")], local).text).toBe("");
    after([says("Hi"), ends("Hi")], local);
    expect(after([says("Hello")], local).text).toBe("Hello");
  });
});
