import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runTurn } from "../src/core/loop.ts";
import { userMessage } from "../src/core/messages.ts";
import { anthropic, traced } from "../src/providers/anthropic.ts";
import { toRequestMessages } from "../src/request.ts";
import { startAgent } from "../test/support/agent.ts";
import { fakeApi, text, thinking } from "../test/support/fake-api.ts";

const llm = { model: "claude-haiku-4-5", max_tokens: 500 };
const delta = (delta, type = "text_delta") => ({ type, delta });
const said = (...content) => ({ role: "assistant", content });
const reply = (...content) => ({ ...said(...content), model: llm.model, stopReason: "end_turn" });

/** Runs a turn on this model, with a session that is slow to store. */
async function turnWith(model) {
  const [messages, events] = [[], []];
  async function append(message) {
    await setImmediate();
    messages.push(message);
  }
  const returned = await runTurn(userMessage("Hi."), {
    model,
    session: { messages, append },
    emit: (event) => events.push(event),
    request: () => ({ llm, system: "", messages: [...messages] }),
  });
  return { returned, messages, events };
}

describe("A streamed call", () => {
  const request = { llm, system: "Be brief.", messages: [userMessage("Hi.")] };

  async function callWith(answer, wrap = (model) => model) {
    const api = await fakeApi(answer);
    const deltas = [];
    const model = wrap(anthropic(api.env.ANTHROPIC_API_KEY, api.env));
    const returned = await model(request, { onDelta: (each) => deltas.push(each) });
    return { returned, deltas, sent: api.requests[0] };
  }

  test("the API is sent the model, the limit, the system prompt and the messages", async () => {
    const print = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => print.mockRestore());
    const { sent } = await callWith("Hello.", traced);
    const shown = print.mock.calls.flat().find((line) => /^{\n/.test(line)) ?? "null";
    const body = { ...llm, system: "Be brief.", messages: request.messages, stream: true };
    expect(sent, "what the API got").toEqual(body);
    expect(JSON.parse(shown), "what --trace shows, from bodyOf").toEqual(body);
  });

  test("each piece of text goes to onDelta", async () => {
    const { deltas } = await callWith("Hello, human.");
    expect(deltas, "the deltas").toEqual([delta("Hello, "), delta("human.")]);
  });

  test("the reply has the text blocks, wherever they are, and no others", async () => {
    const { returned } = await callWith([thinking("Hmm."), text("One."), text("Two.")]);
    expect(returned, "the reply").toEqual(reply(text("One."), text("Two.")));
  });

  test("the reply says why it ended", async () => {
    const { returned } = await callWith({ content: [text("Once upon")], stop: "max_tokens" });
    expect(returned.stopReason, "stopReason").toBe("max_tokens");
  });
});

describe("A turn", () => {
  const hello = reply(text("Hello."));

  test("the user's message is in the session before the request is built", async () => {
    let sent;
    await turnWith(async (request) => {
      sent = request.messages;
      return hello;
    });
    expect(sent, "the request's messages").toEqual([userMessage("Hi.")]);
  });

  test("the reply joins the session, and is returned", async () => {
    const { returned, messages } = await turnWith(async () => hello);
    expect(messages, "the session").toEqual([userMessage("Hi."), hello]);
    expect(returned, "what is returned").toEqual(hello);
  });

  test("there is an event for each message, and for each delta between them", async () => {
    const { events } = await turnWith(async (_, { onDelta }) => {
      onDelta(delta("Hel"));
      onDelta(delta("lo."));
      return hello;
    });
    expect(events, "the events").toEqual([
      { type: "message_end", message: userMessage("Hi.") },
      { type: "message_update", assistantMessageEvent: delta("Hel") },
      { type: "message_update", assistantMessageEvent: delta("lo.") },
      { type: "message_end", message: hello },
    ]);
  });
});

describe("Send it all again", () => {
  test("each message is sent in order, with only its role and content", () => {
    const history = [userMessage("One."), reply(text("Yes?")), userMessage("Two.")];
    const expected = [userMessage("One."), said(text("Yes?")), userMessage("Two.")];
    expect(toRequestMessages(history)).toEqual(expected);
  });

  test("user messages in a row become one, in the request only", () => {
    const history = [userMessage("One."), userMessage("Two.")];
    const joined = { role: "user", content: [text("One."), text("Two.")] };
    expect(toRequestMessages(history)).toEqual([joined]);
    expect(history, "the history").toEqual([userMessage("One."), userMessage("Two.")]);
  });

  test("in the whole program, the second request has the persona and the first turn", async () => {
    const { api, say } = await startAgent({ script: ["Noted.", "Teal."] });
    await say("I like teal.");
    const last = await say("What do I like?");
    expect(api.said(), "the second request").toEqual([
      "user: I like teal.",
      "assistant: Noted.",
      "user: What do I like?",
    ]);
    expect(api.requests[1].system, "the system prompt").toContain("You are Pickle");
    expect(last?.content, "what send returns").toEqual([text("Teal.")]);
  });
});

describe("A failed call", () => {
  const failingAfter =
    (...deltas) =>
    async (_, { onDelta }) => {
      for (const each of deltas) onDelta(each);
      throw new Error("The network is down.");
    };
  const failure = { stopReason: "error", errorMessage: "The network is down." };

  test("the turn does not throw: it records a reply that says what went wrong", async () => {
    const { returned, messages } = await turnWith(failingAfter());
    expect(returned, "the reply").toEqual({ ...reply(), ...failure });
    expect(messages, "the session").toEqual([userMessage("Hi."), returned]);
  });

  test("the text that had arrived is kept, without any thinking", async () => {
    const deltas = [delta("Hmm.", "thinking_delta"), delta("Once "), delta("upon")];
    const { returned } = await turnWith(failingAfter(...deltas));
    expect(returned, "the reply").toEqual({ ...reply(text("Once upon")), ...failure });
  });
});

describe("A history that the API accepts", () => {
  const [one, two, three] = ["One.", "Two.", "Three."].map((words) => userMessage(words));

  test("an empty reply is left out, with the message that got it", () => {
    const history = [one, reply(text("Yes?")), two, reply(), three];
    expect(toRequestMessages(history)).toEqual([one, said(text("Yes?")), three]);
  });

  test("thinking and blank text are left out, and a reply of nothing else is empty", () => {
    const mixed = reply(thinking("Hmm."), text(" \n"), text("Yes?"));
    const history = [one, mixed, two, reply(thinking("Hmm."), text("\n")), three];
    expect(toRequestMessages(history)).toEqual([one, said(text("Yes?")), three]);
  });

  test("the history is not changed", () => {
    const history = [one, reply(text(" "), text("Yes?")), two, reply(), three];
    const given = structuredClone(history);
    toRequestMessages(given);
    expect(given, "the history afterwards").toEqual(history);
  });

  test("in the whole program, the chat goes on after the API refuses a request", async () => {
    const { api, say } = await startAgent({ script: [{ status: 400 }, "Here."] });
    expect((await say("One.")).stopReason, "the first stopReason").toBe("error");
    expect((await say("Two.")).stopReason, "the second stopReason").toBe("end_turn");
    expect(api.said(), "the second request").toEqual(["user: Two."]);
  });
});
