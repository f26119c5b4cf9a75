import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { stripedImage } from "../src/cli/doctor/test-image.ts";
import { createAgentSession, defineTool, SessionManager } from "../src/index.ts";
import { eventually } from "./support/brine.ts";
import { call, fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const endless = { content: [text("Once upon")], breakAt: "message_delta", by: "hang" };

async function open(api, { config, ...options } = {}) {
  const { session } = await createAgentSession({
    workspace: folder(),
    cwd: folder(),
    apiKey: KEY,
    config: { llm: { api_base: api.url }, retry: { enabled: false }, ...config },
    ...options,
  });
  onTestFinished(session.dispose);
  const events = [];
  session.subscribe((event) => events.push(event));
  return { session, events, ofType: (type) => events.filter((event) => event.type === type) };
}

/** A session whose first turn is waiting for the model, until `answer` says what that replies. */
async function inTurn(options) {
  const reply = Promise.withResolvers();
  const api = await fakeApi(() => reply.promise);
  const opened = await open(api, options);
  const done = opened.session.prompt("go");
  await eventually(() => api.requests).toHaveLength(1);
  return { ...opened, api, done, answer: reply.resolve };
}

const said = (session) => session.getUserMessagesForForking().map(({ text }) => text);

test("a turn is reported in Pi's order and shapes", async () => {
  const api = await fakeApi([thinking("hm"), text("See."), call("ls", {}, "c1")], "Done.");
  const { session, events, ofType } = await open(api);
  await session.prompt("look");

  const names = events.map((event) => event.assistantMessageEvent?.type ?? event.type);
  expect(names.join(" ")).toBe(
    "agent_start message_start message_end turn_start message_start " +
      "thinking_start thinking_delta thinking_end text_start text_delta text_end " +
      "toolcall_start toolcall_delta toolcall_end message_end " +
      "tool_execution_start tool_execution_end message_start message_end turn_end " +
      "turn_start message_start text_start text_delta text_end message_end turn_end " +
      "agent_end agent_settled",
  );
  const shapes = [
    { role: "user", content: [text("look")] },
    { role: "assistant", stopReason: "toolUse", provider: "anthropic" },
    { role: "toolResult", toolCallId: "c1", toolName: "ls", isError: false },
    { role: "assistant", stopReason: "stop", content: [text("Done.")] },
  ];
  expect(ofType("agent_end")[0].messages).toMatchObject(shapes);
  expect(session.messages).toMatchObject(shapes);
  expect(ofType("message_update")[4].message.content).toMatchObject([thinking("hm"), text("See.")]);
  expect(session.getSessionStats()).toMatchObject({ toolCalls: 1, totalMessages: 4 });
  expect(session.getSessionStats().cost).toBeGreaterThan(0);
});

test("the options choose model, thinking, prompt and tools, and the key is kept secret", async () => {
  const api = await fakeApi();
  const cwd = folder({ "AGENTS.md": "Use tabs." });
  const options = { cwd, model: "claude-opus-5-6", thinkingLevel: "high", tools: ["read"] };
  const { session } = await open(api, { ...options, systemPrompt: "You are a grocer." });
  await session.prompt(`my key is ${KEY}`);

  expect(api.requests[0]).toMatchObject({ model: "claude-opus-5-6", tools: [{ name: "read" }] });
  expect(session.thinkingLevel).toBe("high");
  expect(api.system()).toMatch(/^You are a grocer\.\n\n## Project instructions/);
  expect(session.systemPrompt).toBe(api.system());
  expect(session.getAgentsFiles()).toEqual([
    { path: join(cwd, "AGENTS.md"), content: "Use tabs." },
  ]);
  expect(readFileSync(session.sessionFile, "utf8")).not.toContain(KEY);
});

test.each([
  [{ noTools: true }, /noTools/],
  [{ thinkingLevel: "deep" }, /thinkingLevel/],
  [{ tools: ["raed"] }, /raed.*read/s],
  [{ config: { limits: { model_calls: "many" } } }, /limits.model_calls must be a number/],
  [{ model: { provider: "acme", id: "x" } }, /provider.*acme/],
  [{ customTools: [{ name: "a b" }] }, /cannot be named "a b"/],
  [{ customTools: [{ name: "a", parameters: z.string(), execute() {} }] }, /parameters of a/],
])("wrong options are named: %j", async (options, message) => {
  await expect(createAgentSession({ workspace: folder(), ...options })).rejects.toThrow(message);
});

test.each([
  ["zod", z.object({ jars: z.number().min(1) })],
  ["JSON Schema", { type: "object", properties: { jars: { type: "number", minimum: 1 } } }],
])("a tool in %s is described, checked and run", async (_, parameters) => {
  const api = await fakeApi([call("fill", { jars: 2 }, "c1"), call("fill", { jars: 0 })]);
  const fill = defineTool({
    name: "fill",
    description: "Fill jars",
    parameters,
    execute(id, { jars }, _signal, onUpdate) {
      onUpdate({ content: [text("half")] });
      return { content: [text(`${id}: ${jars}`)], details: { diff: "+jar" } };
    },
  });
  const { session, ofType } = await open(api, { tools: [], customTools: [fill] });
  await session.prompt("go");

  const properties = { jars: { type: "number", minimum: 1 } };
  expect(api.requests[0].tools).toMatchObject([{ name: "fill", input_schema: { properties } }]);
  expect(api.results()).toMatchObject([
    { text: "c1: 2" },
    { failed: true, text: expect.stringMatching(/Wrong input.*jars/s) },
  ]);
  expect(ofType("tool_execution_update")).toMatchObject([{ toolCallId: "c1" }]);
  expect(ofType("tool_execution_end")[0].result.details).toEqual({ diff: "+jar" });
});

test("a tool replaces the built-in one of its name, and bash needs consent", async () => {
  const api = await fakeApi([call("read"), call("bash", { command: "echo ran" })]);
  const read = { name: "read", description: "x", parameters: z.object({}), execute: () => "mine" };
  const { session } = await open(api, { customTools: [read] });
  await session.prompt("go");
  expect(api.results().map(({ text }) => text)).toEqual([
    "mine",
    expect.stringMatching(/^Not run/),
  ]);
});

test.each([
  ["all", [["go", "S1", "S2"], ["F1"]]],
  ["one-at-a-time", [["go", "S1"], ["S2"], ["F1"]]],
])("steers overtake a follow-up, in the mode %s", async (mode, turns) => {
  const { session, answer, done, ofType } = await inTurn();
  session.setSteeringMode(mode);
  await expect(session.prompt("x")).rejects.toThrow(/busy/);
  expect(await session.followUp("F1")).toBe("queued");
  await session.steer("S1");
  await session.steer("S2");
  expect(ofType("queue_update").at(-1)).toMatchObject({ steering: ["S1", "S2"], followUp: ["F1"] });
  answer([call("ls")]);
  await done;

  const heard = ({ messages }) =>
    messages.filter(({ role }) => role === "user").map(({ content }) => content[0].text);
  expect(ofType("agent_end").map(heard)).toEqual(turns);
  expect(ofType("agent_settled")).toHaveLength(1);
  expect(session.pendingMessageCount).toBe(0);
});

test("the queue has a limit and can be taken back, and an abort leaves a usable session", async () => {
  const { session, ofType } = await inTurn({ config: { limits: { waiting_messages: 2 } } });
  await session.steer("S");
  await session.followUp("F");
  await expect(session.steer("more")).rejects.toThrow(/limits.waiting_messages/);
  expect(session.clearQueue()).toEqual({ steering: ["S"], followUp: ["F"] });
  await session.abort();
  expect(ofType("agent_settled")).toEqual([{ type: "agent_settled", aborted: true }]);

  await session.prompt("again");
  expect(said(session)).toEqual(["go", "again"]);
  expect(session.getLastAssistantText()).toBe("ok");
});

test("an abort stops a prompt that has only just been sent, or that waits on a dialog", async () => {
  const api = await fakeApi([call("bash", { command: "echo ran" })]);
  const asked = Promise.withResolvers();
  const ui = { select: () => new Promise(() => asked.resolve()) };
  const { session } = await open(api, { ui });
  await Promise.all([session.prompt("one"), session.abort()]);
  expect(api.requests).toEqual([]);

  await Promise.all([session.prompt("two"), asked.promise.then(session.abort)]);
  expect(session.messages.find(({ role }) => role === "toolResult").isError).toBe(true);
});

test("a background job that ends starts a turn", async () => {
  const cwd = folder();
  const command = "until [ -e done ]; do sleep 0.01; done; echo pickled";
  const api = await fakeApi([call("bash", { command, background: true })]);
  const config = { tools: { permissions: { bash: "allow" } } };
  const { session, ofType } = await open(api, { cwd, config });
  await session.prompt("start");
  writeFileSync(join(cwd, "done"), "");
  await eventually(() => ofType("agent_settled")).toHaveLength(2);
  expect(api.said().join()).toContain("pickled");
});

test("commands are obeyed, and what cannot be sent is refused without harm", async () => {
  const api = await fakeApi({ status: 400, message: "No." });
  const { session, ofType } = await open(api, { config: { limits: { message_bytes: 500 } } });
  await session.prompt("/name trip");
  expect(ofType("command_result")).toMatchObject([{ text: 'This session is named "trip".' }]);
  await expect(session.prompt("/nme")).rejects.toThrow(/no command/);
  await expect(session.prompt(" ")).rejects.toThrow(/empty/);
  await expect(session.prompt("é".repeat(300))).rejects.toThrow(/message_bytes/);
  const images = [{ type: "image", data: "AAAA", mimeType: "image/png" }];
  await expect(session.prompt("see", { images })).rejects.toThrow(/damaged image/);

  await session.prompt("/nme", { expandPromptTemplates: false });
  expect(session.messages.at(-1)).toMatchObject({ stopReason: "error", errorMessage: /No/ });
  expect(said(session)).toEqual(["/nme"]);
  await session.dispose();
  await expect(session.prompt("late")).rejects.toThrow(/disposed/);
});

test("listeners follow through a fork, a new session and a switch, which stops a turn", async () => {
  const api = await fakeApi("ok", "ok", "ok", endless);
  const { session, ofType } = await open(api);
  await session.prompt("one");
  await session.prompt("two");
  const { sessionId, sessionFile } = session;

  const [, second] = session.getUserMessagesForForking();
  expect(await session.fork(second.entryId)).toEqual({ cancelled: false, selectedText: "two" });
  await session.prompt("three");
  expect(said(session)).toEqual(["one", "three"]);

  await session.newSession();
  expect(session.messages).toEqual([]);
  const running = session.prompt("four");
  await eventually(() => api.requests).toHaveLength(4);
  await expect(session.switchSession("nowhere")).rejects.toThrow(/no session/);
  expect(session.isStreaming).toBe(true);
  await session.switchSession(sessionFile);
  await running;
  await session.switchSession(sessionId.slice(0, 8));
  expect([session.sessionId, ...said(session)]).toEqual([sessionId, "one", "two"]);
  expect(ofType("agent_settled").map(({ aborted }) => aborted)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test("two sessions share a process and a workspace, and each folder continues its own", async () => {
  const api = await fakeApi();
  const [workspace, here, there] = [folder(), folder(), folder()];
  const both = await Promise.all([here, there].map((cwd) => open(api, { workspace, cwd })));
  await Promise.all(both.map(({ session }, index) => session.prompt(`from ${index}`)));
  expect(both.map(({ ofType }) => ofType("agent_end").length)).toEqual([1, 1]);
  for (const { session } of both) await session.dispose();

  const sessionManager = SessionManager.continueRecent(here);
  expect(sessionManager.getEntries).toThrow(/createAgentSession/);
  const { session } = await open(api, { workspace, cwd: undefined, sessionManager });
  expect(said(session)).toEqual(["from 0"]);
  expect(sessionManager.getTree()).toMatchObject([{ children: [{ children: [] }] }]);
  const listed = await SessionManager.list(there, sessionManager.getSessionDir());
  expect(listed).toMatchObject([{ cwd: there, firstMessage: "from 1", messageCount: 2 }]);
});

test("a message with an image is not overtaken by a later one without", async () => {
  const { session, done, answer } = await inTurn();
  const data = stripedImage().png.toString("base64");
  const images = [{ type: "image", data, mimeType: "image/png" }];
  await Promise.all([session.steer("first", images), session.steer("second")]);
  answer("ok");
  await done;
  expect(said(session)).toEqual(["go", "first", "second"]);
});

test("a session can have its own environment, clock and stream for warnings", async () => {
  const api = await fakeApi();
  const stderr = new PassThrough();
  const { session } = await open(api, {
    apiKey: undefined,
    env: { PATH: process.env.PATH, ANTHROPIC_API_KEY: `${KEY}-own`, COLOUR: "teal" },
    stderr,
    now: () => new Date("2031-03-04T05:06:00Z"),
    config: { timezone: "Asia/Tokyo", tools: { permissions: { bash: "allow" } }, thme: "dark" },
  });
  await session.prompt("hi");
  expect(api.headers[0].authorization).toBe(`Bearer ${KEY}-own`);
  expect(JSON.stringify(api.requests[0].messages)).toContain("Tue Mar 04 2031 14:06");
  expect(String(stderr.read())).toContain("thme");
  const { content } = await session.callTool("bash", { command: 'echo "$COLOUR$VITEST"' });
  expect(content).toEqual([text("teal\n[Exit code 0]")]);
});

test("callTool passes the guards, is not limited by `tools`, and is not shown to the model", async () => {
  const { session } = await open(await fakeApi(), { cwd: folder({ a: "salt" }), tools: [] });
  expect(await session.callTool("read", { path: "a" })).toMatchObject({
    isError: false,
    content: [{ text: expect.stringContaining("salt") }],
  });
  expect(await session.callTool("bash", { command: "true" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("needs permission") }],
  });
  expect(session.messages).toEqual([]);
});

test("a program is told of each request to a model, and can refuse one", async () => {
  const api = await fakeApi("One.", { status: 529, type: "overloaded_error" });
  const ended = [];
  const { session } = await open(api, {
    beforeModelCall() {
      if (ended.length === 2) throw new Error("That is enough.");
    },
    afterModelCall: (call) => ended.push(call),
  });
  for (const message of ["one", "two", "three"]) await session.prompt(message);
  expect(ended).toMatchObject([
    {
      model: "claude-sonnet-5-6",
      cost: session.getSessionStats().cost,
      sessionId: session.sessionId,
    },
    { cost: 0, tokens: { input: 0 }, error: { reason: "overloaded" } },
  ]);
  expect(ended[0].cost).toBeGreaterThan(0);
  expect(api.requests).toHaveLength(2);
  expect(session.messages.at(-1).errorMessage).toBe("That is enough.");
});
