import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { runTurn } from "../src/core/loop.ts";
import { callsIn, textOf, userMessage } from "../src/core/messages.ts";
import { textResult } from "../src/core/tool.ts";
import { runCalls } from "../src/core/tool-calls.ts";
import { permissions } from "../src/features/permissions.ts";
import { checkCall } from "../src/toolbox.ts";
import { startAgent } from "../test/support/agent.ts";
import { text, thinking } from "../test/support/fake-api.ts";
import { folder } from "../test/support/files.ts";

const input = z.strictObject({ path: z.string(), lines: z.number().default(10) });
const read = { name: "read", input, readOnly: true };
const write = { name: "write", input };

const call = (name, id, input = { path: "a.txt" }) => ({ type: "tool_use", id, name, input });
const reply = (stopReason, ...content) => ({ role: "assistant", model: "m", stopReason, content });
const calling = (...calls) => reply("tool_use", ...calls);
const answer = (words) => reply("end_turn", text(words));

/** A turn whose model gives these replies, and whose tools all succeed. */
function fakeTurn({ replies = [], ...overrides } = {}) {
  const [messages, events, requests] = [[], [], []];
  const control = new AbortController();
  async function append(message) {
    await setImmediate();
    messages.push(message);
  }
  const turn = {
    session: { id: "1", messages, append },
    signal: control.signal,
    emit: (event) => events.push(event),
    tools: [read, write],
    maxRounds: 10,
    request: () => ({ llm: { model: "m" }, messages: messages.map(outline) }),
    async model(request) {
      requests.push(request.messages);
      return replies.shift() ?? answer("You called the model once too often.");
    },
    run: async ({ id }) => textResult(`Output of ${id}`),
    ...overrides,
  };
  return { turn, messages, events, requests, stop: () => control.abort() };
}

/** A message in one line. */
function outline({ role, content }) {
  const label = (block) =>
    block.text ?? (block.id ? `call ${block.id}` : `result ${block.tool_use_id}`);
  return `${role}: ${content.map(label).join(", ")}`;
}

async function resultsOf(calls, turn) {
  const messages = await Array.fromAsync(runCalls(calls, turn));
  const blocks = messages.flatMap((message) => message.content);
  return blocks.map((it) => ({ id: it.tool_use_id, failed: !!it.is_error, text: textOf(it) }));
}

describe("Which calls to run", () => {
  test("callsIn returns a reply's calls in order, without its text or thinking", () => {
    const [a, b] = [call("read", "a"), call("write", "b")];
    expect(callsIn(calling(thinking(), text("Let me see."), a, b))).toEqual([a, b]);
    expect(callsIn(answer("Hello."))).toEqual([]);
  });

  test("a reply that stopped for another reason has no calls to run", () => {
    for (const reason of ["max_tokens", "refusal", "error"]) {
      expect(callsIn(reply(reason, call("write", "a"))), `calls after ${reason}`).toEqual([]);
    }
  });

  test("checkCall returns the tool, and the input with its defaults filled in", () => {
    const checked = checkCall(call("write", "a"), [read, write]);
    expect(checked.tool?.name, "the tool").toBe("write");
    expect(checked.input, "the input").toEqual({ path: "a.txt", lines: 10 });
  });

  test("an unknown tool or a wrong field is an error that names it", () => {
    expect(() => checkCall(call("teleport", "a"), [read])).toThrow("teleport");
    expect(() => checkCall(call("read", "a", { path: "a", lines: "x" }), [read])).toThrow("lines");
  });
});

describe("Every call gets a result", () => {
  test("each result is a user message that carries its call's id", async () => {
    const calls = [call("write", "a"), call("write", "b")];
    expect(await Array.fromAsync(runCalls(calls, fakeTurn().turn))).toMatchObject(
      ["a", "b"].map((id) => ({
        role: "user",
        content: [{ type: "tool_result", tool_use_id: id, content: [text(`Output of ${id}`)] }],
      })),
    );
  });

  test("a call that fails gets an error result, and the next one still runs", async () => {
    async function run({ id }) {
      if (id === "a") throw new Error("The disk is full.");
      return id === "b" ? { ...textResult("No such file."), isError: true } : textResult("Fine.");
    }
    const calls = [call("teleport", "a"), call("write", "b"), call("write", "c")];
    expect(await resultsOf(calls, fakeTurn({ run }).turn)).toEqual([
      { id: "a", failed: true, text: expect.stringContaining("The disk is full.") },
      { id: "b", failed: true, text: "No such file." },
      { id: "c", failed: false, text: "Fine." },
    ]);
  });

  test("after Ctrl-C no more calls run, but each still gets a result", async () => {
    const ran = [];
    const { turn, stop } = fakeTurn({
      async run({ id }) {
        ran.push(id);
        await setImmediate();
        stop();
        return textResult("Done.");
      },
    });
    const results = await resultsOf([call("write", "a"), call("write", "b")], turn);
    expect(ran, "the calls that ran").toEqual(["a"]);
    expect(results, "the results").toMatchObject([{ id: "a" }, { id: "b", failed: true }]);
  });

  test("an event comes before each call, and another after it", async () => {
    let before;
    const { turn, events } = fakeTurn({
      async run() {
        before = [...events];
        throw new Error("No.");
      },
    });
    await resultsOf([call("write", "a")], turn);
    const about = { toolCallId: "a", toolName: "write" };
    expect(before, "events before the call").toMatchObject([
      { type: "tool_execution_start", ...about, args: { path: "a.txt" } },
    ]);
    expect(events.slice(1), "events after it").toMatchObject([
      { type: "tool_execution_end", ...about, isError: true, result: { content: [{}] } },
    ]);
  });
});

describe("The loop", () => {
  test("a reply with no calls ends the turn, and is returned", async () => {
    const { turn, messages } = fakeTurn({ replies: [answer("Hello.")] });
    expect(await runTurn(userMessage("Hi."), turn), "what is returned").toEqual(answer("Hello."));
    expect(messages.map(outline), "the session").toEqual(["user: Hi.", "assistant: Hello."]);
  });

  test("each round sends all the calls and results so far", async () => {
    const first = calling(call("read", "a"), call("read", "b"));
    const replies = [first, calling(call("write", "c")), answer("Done.")];
    const { turn, requests } = fakeTurn({ replies });
    const last = await runTurn(userMessage("Go."), turn);
    const second = ["user: Go.", "assistant: call a, call b", "user: result a", "user: result b"];
    expect(requests[1], "the second request").toEqual(second);
    const third = [...second, "assistant: call c", "user: result c"];
    expect(requests[2], "the third request").toEqual(third);
    expect(last, "what is returned").toEqual(answer("Done."));
  });

  test("a result is recorded before the next call runs", async () => {
    const lastRecorded = {};
    const { turn, messages } = fakeTurn({
      replies: [calling(call("write", "a"), call("write", "b")), answer("Done.")],
      async run({ id }) {
        lastRecorded[id] = messages.map(outline).at(-1);
        return textResult("Written.");
      },
    });
    await runTurn(userMessage("Go."), turn);
    expect(lastRecorded, "the session's last message as each call starts").toEqual({
      a: "assistant: call a, call b",
      b: "user: result a",
    });
  });

  test("a model that never stops is called maxRounds times", async () => {
    const replies = ["a", "b", "c", "d", "e"].map((id) => calling(call("read", id)));
    const { turn, requests } = fakeTurn({ replies, maxRounds: 3 });
    const last = await runTurn(userMessage("Go."), turn);
    expect(requests.length, "model calls").toBe(3);
    expect(last.stopReason, "the last reply's stopReason").toBe("error");
  });

  test("the whole program reads a file, edits it, and answers", async () => {
    const cwd = folder({ "a.txt": "Friday" });
    const edit = call("edit", "b", { path: "a.txt", old_text: "Fri", new_text: "Sun" });
    const script = [[call("read", "a")], [edit, call("read", "c")], "Moved."];
    // With --yes, the program does not need the last stage.
    const { api, say } = await startAgent({ script, flags: { cwd, yes: true } });
    expect(textOf(await say("Move it to Sunday."))).toBe("Moved.");
    expect(api.results().map(({ text }) => text)).toEqual(["Friday", "Edited a.txt.", "Sunday"]);
  });
});

describe("Reads run together", () => {
  /** Notes which calls are already running as each starts. An earlier call takes longer. */
  async function runTimed(...calls) {
    const running = new Set();
    const alongside = {};
    async function run({ id }) {
      alongside[id] = [...running].join(" ");
      running.add(id);
      const later = calls.length - calls.findIndex((each) => each.id === id);
      for (let wait = 0; wait < 3 * later; wait++) await setImmediate();
      running.delete(id);
      return textResult("Done.");
    }
    const results = await resultsOf(calls, fakeTurn({ run }).turn);
    return { alongside, order: results.map(({ id }) => id).join(" ") };
  }

  test("a read does not wait for the read before it", async () => {
    const { alongside } = await runTimed(call("read", "a"), call("read", "b"), call("read", "c"));
    expect(alongside, "what is running as each call starts").toEqual({ a: "", b: "a", c: "a b" });
  });

  test("a write waits for the calls before it, and those after it wait for the write", async () => {
    const names = { a: "read", b: "write", c: "write", d: "read", e: "read" };
    const { alongside } = await runTimed(...Object.keys(names).map((id) => call(names[id], id)));
    const expected = { a: "", b: "", c: "", d: "", e: "d" };
    expect(alongside, "what is running as each call starts").toEqual(expected);
  });

  test("each result comes once, in the order of the calls, whichever ends first", async () => {
    const calls = [call("read", "a"), call("read", "b"), call("write", "c"), call("read", "d")];
    expect((await runTimed(...calls)).order, "the results").toBe("a b c d");
  });
});

describe("Ask first", () => {
  const bash = { name: "bash", asks: true };
  const command = `echo ${"la ".repeat(100)}; rm notes.txt`;

  /** `select` plays the person. Without it, nobody is there. */
  async function attempt(tool, select) {
    let ran = false;
    const run = permissions.wrapTool(async () => {
      ran = true;
      return textResult("Output.");
    });
    const context = { signal: new AbortController().signal, ui: select && { select } };
    const result = await run({ tool, input: { command } }, context).catch(() => ({
      isError: true,
    }));
    return { ran, result, context };
  }

  test("a tool that does not ask runs at once", async () => {
    const { result } = await attempt(read, async () => 1);
    expect(result, "the result").toEqual(textResult("Output."));
    expect((await attempt(read)).ran, "whether it ran with nobody there").toBe(true);
  });

  test("the person sees the whole command, and a yes runs it", async () => {
    let asked = {};
    const { result, context } = await attempt(bash, async (question, options, signal) => {
      asked = { question, options, signal };
      return 0;
    });
    expect(asked.options, "the options").toEqual(["yes", "no"]);
    expect(asked.question, "the question").toContain("bash");
    expect(asked.question, "the question").toContain(command);
    expect(asked.signal === context.signal, "whether Ctrl-C can end the question").toBe(true);
    expect(result, "the result").toEqual(textResult("Output."));
  });

  test.each([
    ["a no", async () => 1],
    ["no answer", async () => undefined],
    ["nobody to ask", undefined],
  ])("%s means an error, and the call does not run", async (_, select) => {
    const { ran, result } = await attempt(bash, select);
    expect(ran, "whether the call ran").toBe(false);
    expect(result?.isError, "whether the model is told of an error").toBe(true);
  });

  test("in the whole program, a refused command does not run, and the turn goes on", async () => {
    const cwd = folder();
    const { use } = await startAgent({ flags: { cwd } });
    const result = await use("bash", { command: "touch ran" }, { ui: { select: async () => 1 } });
    expect(result.failed, "whether the result is an error").toBe(true);
    expect(existsSync(join(cwd, "ran")), "whether the command ran").toBe(false);
  });
});
