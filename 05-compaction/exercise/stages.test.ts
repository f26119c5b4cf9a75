import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { contextOf, summaryMessage } from "../src/core/context.ts";
import { chooseCut } from "../src/core/cut.ts";
import { userMessage as you } from "../src/core/messages.ts";
import { estimate } from "../src/core/tokens.ts";
import { compaction } from "../src/features/compaction/index.ts";

const { signal } = new AbortController();
/** Text of about that many tokens. */
const words = (tokens, start = "") => start + " abc".repeat(tokens);
const text = (text) => ({ type: "text", text });
const reply = (said, more) => ({
  role: "assistant",
  content: [text(said)],
  stopReason: "end_turn",
  ...more,
});
const call = reply("", {
  content: [{ type: "tool_use", id: "a", name: "read", input: {} }],
  stopReason: "tool_use",
});
const result = (said = "Dill.") => ({
  role: "user",
  content: [{ type: "tool_result", tool_use_id: "a", content: [text(said)] }],
});
const summary = (summary, firstKeptEntryId, pinnedEntryId) => ({
  type: "compaction",
  summary,
  firstKeptEntryId,
  pinnedEntryId,
});
/** Messages of about 1,000 tokens, in turns: "Message1" is yours, "Message2" a reply, and so on. */
const chat = (length) =>
  Array.from({ length }, (_, at) => (at % 2 ? reply : you)(words(1000, `Message${at + 1}`)));

/** A session of these messages and summaries, whose ids are "1", "2" and so on. */
function sessionOf(...stored) {
  const entries = [];
  const push = (data) => entries.push({ ...data, id: String(entries.length + 1) });
  for (const each of stored) push(each.role ? { type: "message", message: each } : each);
  return {
    branch: () => entries,
    get messages() {
      return entries.flatMap(({ message }) => message ?? []);
    },
    async add(data) {
      await setImmediate();
      push(data);
    },
  };
}

const idsOf = (items) => items.map(({ id }) => id).join(" ");

function run(name, session, ask) {
  const commands = compaction(ask, 40_000).commands();
  return commands.find((each) => each.name === name).execute("", session, { signal });
}

function expectAbout(actual, expected, what) {
  const label = `${what}, which should be about ${expected}`;
  expect(actual, label).toBeGreaterThan(expected * 0.95);
  expect(actual, label).toBeLessThan(expected * 1.05 + 100);
}

describe("Estimate tokens", () => {
  test("four characters make a token, in a string, a message or a list", () => {
    expectAbout(estimate(words(1000)), 1000, "a string of 4,000 characters");
    expectAbout(estimate([you(words(1000)), result(words(1000))]), 2000, "two such messages");
    expect(estimate("Hello") % 1, "the fraction").toBe(0);
  });

  test("a Chinese character is a token", () => {
    expectAbout(estimate(you("黄瓜".repeat(500))), 1000, "1,000 Chinese characters");
  });

  test("an image has a fixed size, even inside a result", () => {
    const image = { type: "image", source: { type: "base64", data: "A".repeat(40_000) } };
    const content = [image, { type: "tool_result", content: [image] }];
    expectAbout(estimate({ role: "user", content }), 3200, "two images");
  });

  test("usage and signatures do not count", () => {
    const thinking = { type: "thinking", thinking: "Hm." };
    const bare = reply("", { content: [thinking] });
    const content = [{ ...thinking, signature: "A".repeat(400) }];
    expect(estimate({ ...bare, content, usage: { input: 12_345 } })).toBe(estimate(bare));
  });
});

describe("The context", () => {
  const contextFor = (...stored) => contextOf(sessionOf(...stored).branch());

  test("with no summary, it is every message, with its entry's id", () => {
    expect(contextFor(you("Hi"), reply("Hello"))).toMatchObject([
      { id: "1", message: you("Hi") },
      { id: "2", message: reply("Hello") },
    ]);
  });

  test("the summary comes first, then the tail, then what has been said since", () => {
    const context = contextFor(...chat(4), summary("Notes.", "3"), you("More"));
    expect(idsOf(context), "the ids, where 5 is the summary and 3 the first kept").toBe("5 3 4 6");
    expect(context[0].message).toEqual(summaryMessage("Notes."));
  });

  test("only the latest summary counts", () => {
    const context = contextFor(...chat(4), summary("Old.", "3"), ...chat(2), summary("New.", "4"));
    expect(idsOf(context), "the ids, where 5 and 8 are summaries").toBe("8 4 6 7");
  });

  test("the pinned message follows the summary, settled, and the session is not changed", () => {
    const session = sessionOf(you("Go."), call, result(), call, result(), summary("N.", "4", "1"));
    const before = structuredClone(session.branch());
    const context = contextOf(session.branch());
    expect(idsOf(context), "the ids, where 6 is the summary and 1 is pinned").toBe("6 1 4 5");
    expect(context[1].message).toEqual({ ...you("Go."), settled: true });
    expect(session.branch(), "the session").toEqual(before);
  });

  test("if the first kept entry is missing, what follows the summary stays", () => {
    expect(idsOf(contextFor(...chat(2), summary("Notes.", "lost"), ...chat(2)))).toBe("3 4 5");
  });
});

describe("How large is it?", () => {
  const usage = { input: 1000, cacheRead: 20_000, cacheWrite: 4000, output: 300 };
  const counted = reply("Hello", { usage });
  const sizeOf = async (...stored) =>
    Number(/About (\S+) tokens/.exec(await run("context", sessionOf(...stored)))[1]);

  test("just after a reply, it is the server's count, cached tokens included", async () => {
    const earlier = reply("Hi", { usage: { ...usage, input: 7 } });
    expect(await sizeOf(you("Hi"), earlier, you("Hi"), counted)).toBeCloseTo(25_300, -1);
  });

  test("each message since the count is estimated, and added", async () => {
    const size = await sizeOf(you("Hi"), counted, result(words(1000)), result(words(1000)));
    expectAbout(size - 25_300, 2000, "what is added for two results");
  });

  test("with no count, the messages are estimated", async () => {
    expectAbout(await sizeOf(...chat(3)), 3000, "the size");
  });

  test("after a summary, the old count is not used, and nor is the head", async () => {
    const size = await sizeOf(...chat(3), counted, summary("Notes.", "3"), you(words(1000)));
    expectAbout(size, 2050, "the size");
  });

  test("after a failed call, the old count is not used", async () => {
    const failed = reply("", { content: [], stopReason: "error" });
    expectAbout(await sizeOf(you(words(2000)), counted, you("Hi"), failed), 2050, "the size");
  });
});

describe("The cut falls between rounds", () => {
  /** The number of the tail's first message, counting from 1. */
  function cutBefore(messages, wanted, room = wanted) {
    const context = messages.map((message, at) => ({ id: at + 1, message }));
    return chooseCut(context, wanted, room)?.firstKept.id;
  }
  const turn = [you("Go."), call, result(), reply("Done.")];

  test("with tokens to spare, the tail is half of the messages", () => {
    expect(cutBefore([...turn, ...turn], 99_000), "the first kept of the lesson's 8").toBe(5);
    expect(cutBefore(chat(13), 99_000), "the first kept of 13").toBe(8);
  });

  test("the tail stays within `wanted` tokens", () => {
    expect(cutBefore(chat(20), 6700), "the first kept of 20, when 6 fit").toBe(15);
  });

  test("the tail never starts at a result", () => {
    const round = [call, result(), result(), result()];
    const messages = [you("Go."), ...round, ...round, ...round];
    expect(cutBefore(messages, 99_000), "the first kept, with calls at 2, 6 and 10").toBe(10);
  });

  test("if no tail is small enough, it is the shortest", () => {
    expect(cutBefore([...chat(5), call, result(words(1000))], 10), "the first kept").toBe(6);
  });

  test("the tail never starts at a refusal or a settled message", () => {
    for (const stopReason of ["refusal", "rejected"]) {
      const messages = [...chat(3), reply("No.", { stopReason })];
      expect(cutBefore(messages, 1), `the first kept, when 4 is "${stopReason}"`).toBe(3);
    }
    const pinned = { ...you("Go."), settled: true };
    expect(cutBefore([summaryMessage("Notes."), pinned], 1), "the cut").toBeUndefined();
  });

  test("a short tail grows to four messages, if there is room and the head keeps two", () => {
    expect(cutBefore(chat(12), 1500, 9000), "the first kept of 12, with room").toBe(9);
    expect(cutBefore(chat(12), 1500, 3500), "the first kept of 12, without").toBe(12);
    expect(cutBefore(chat(5), 1500, 9000), "the first kept of 5").toBe(5);
  });

  test("there is no cut that leaves the head empty", () => {
    expect(cutBefore([you("Go.")], 99_000), "the cut of one message").toBeUndefined();
    expect(cutBefore([], 99_000), "the cut of none").toBeUndefined();
  });
});

describe("A failed summary changes nothing", () => {
  test("the head is summarised, and one entry says so", async () => {
    const session = sessionOf(...chat(12));
    const ask = vi.fn(async () => "Notes.");
    expect(await run("compact", session, ask)).toBe("Compacted.");
    const [, asked, passedOn] = ask.mock.calls[0];
    expect(asked.match(/Message\d+/g).at(-1), "the last message summarised").toBe("Message8");
    expect(passedOn === signal, "whether Ctrl-C can stop the summary").toBe(true);
    const added = session.branch().slice(12);
    expect(added).toMatchObject([{ type: "compaction", summary: "Notes.", firstKeptEntryId: "9" }]);
    expectAbout(added[0].tokensBefore, 12_200, "tokensBefore");
  });

  test("in a long turn, four large messages are kept, and the one that began it is pinned", async () => {
    const round = [call, result(words(4000))];
    const session = sessionOf(you("Go."), ...round, ...round, ...round, ...round);
    await run("compact", session, async () => "Notes.");
    expect(session.branch().at(-1)).toMatchObject({ firstKeptEntryId: "6", pinnedEntryId: "1" });
  });

  test("a second summary is made from the first, and not from what that replaced", async () => {
    const ask = vi.fn(async () => "Notes.");
    await run("compact", sessionOf(...chat(12), summary("Earlier.", "5")), ask);
    const found = ask.mock.calls[0][1].match(/Earlier|Message\d+/g);
    expect(found.slice(0, 2), "how the head starts").toEqual(["Earlier", "Message5"]);
  });

  test("with no reply in the head, no model is called", async () => {
    const ask = vi.fn(async () => "Notes.");
    for (const length of [1, 2]) {
      expect(await run("compact", sessionOf(...chat(length)), ask)).toContain("too little");
    }
    expect(ask.mock.calls.length, "model calls").toBe(0);
  });

  test.each([
    ["fails", () => Promise.reject(new Error("Overloaded."))],
    ["is longer than the head", async () => words(10_000)],
  ])("a summary that %s is an error, and is not stored", async (_, ask) => {
    const session = sessionOf(...chat(12));
    await expect(run("compact", session, ask)).rejects.toThrow();
    expect(session.branch().length, "entries in the session").toBe(12);
  });
});

describe("Wrap the model", () => {
  const TOO_LONG = "400 prompt is too long";

  /** One call, on a model that throws each of `errors` in turn. `sent` has each request's first text. */
  async function callModel({ length = 12, threshold = 40_000, errors = [], ask }) {
    const session = sessionOf(...chat(length));
    const request = () => contextOf(session.branch())[0].message.content[0].text;
    const stream = { signal, onDelta() {} };
    const sent = [];
    async function model(first, passedOn) {
      expect(passedOn, "the stream that the model gets").toEqual(stream);
      sent.push(first.startsWith("<summary") ? "summarised" : "whole");
      if (errors.length > 0) throw new Error(errors.shift());
      return "The reply";
    }
    const feature = compaction(ask ?? (async () => "Notes."), threshold);
    const wrapped = feature.wrapModel(model, { session, signal, request });
    const end = await wrapped(request(), stream).catch((error) => error.message);
    return { sent, end };
  }

  test("under the threshold, the call is passed on", async () => {
    expect(await callModel({})).toEqual({ sent: ["whole"], end: "The reply" });
  });

  test("over the threshold, this very call has the summary", async () => {
    expect(await callModel({ threshold: 9000 })).toEqual({
      sent: ["summarised"],
      end: "The reply",
    });
  });

  test("if that summary fails, the call is still made", async () => {
    const ask = () => Promise.reject(new Error("Overloaded."));
    expect(await callModel({ threshold: 9000, ask })).toEqual({
      sent: ["whole"],
      end: "The reply",
    });
  });

  test("an overflow gets a summary and one more try, but not two", async () => {
    const sent = ["whole", "summarised"];
    expect(await callModel({ errors: [TOO_LONG] })).toEqual({ sent, end: "The reply" });
    expect(await callModel({ errors: [TOO_LONG, TOO_LONG] })).toEqual({ sent, end: TOO_LONG });
  });

  test("another error, or an overflow with nothing to summarise, is thrown", async () => {
    const sent = ["whole"];
    expect(await callModel({ errors: ["401 Bad key"] })).toEqual({ sent, end: "401 Bad key" });
    expect(await callModel({ length: 1, errors: [TOO_LONG] })).toEqual({ sent, end: TOO_LONG });
  });
});
