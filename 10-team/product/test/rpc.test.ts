import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { chat, eventually, piped } from "./support/brine.ts";
import { call, fakeApi, text } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const endless = { content: [text("Once upon")], breakAt: "message_delta", by: "hang" };
const linesIn = (output) => output.split("\n").slice(0, -1).map(JSON.parse);

function connect({ args = [], ...options } = {}) {
  const run = piped({ ...options, args: ["--mode", "rpc", ...args] });
  onTestFinished(async () => {
    run.stdin.end();
    await run.exit;
  });
  const lines = () => linesIn(run.stdout);
  const ofType = (type) => lines().filter((line) => line.type === type);
  const write = (value) => run.stdin.write(`${JSON.stringify(value)}\n`);
  let sent = 0;

  async function ask(type, fields) {
    const id = ++sent;
    const reply = () => lines().find((line) => line.id === id);
    write({ id, type, ...fields });
    await eventually(reply).toMatchObject({ type: "response", command: type });
    return reply().success ? reply().data : { error: reply().error };
  }

  async function say(message) {
    const before = ofType("agent_settled").length;
    await ask("prompt", { message });
    await eventually(() => ofType("agent_settled")).toHaveLength(before + 1);
  }
  return { run, lines, ofType, write, ask, say };
}

test("a prompt is answered before its events, which carry deltas only", async () => {
  const api = await fakeApi("A\u2028long reply");
  const { ask, say, lines, ofType } = connect(api);
  await say("a\u2028b");
  expect(lines().slice(0, 2)).toMatchObject([
    { data: { disposition: "started" } },
    { type: "agent_start" },
  ]);
  expect(api.said()).toEqual(["user: a\u2028b"]);
  expect(ofType("message_update")[1]).toEqual({
    type: "message_update",
    usage: expect.any(Object),
    assistantMessageEvent: { type: "text_delta", contentIndex: 0, delta: "A\u2028long " },
  });
  expect(await ask("get_last_assistant_text")).toEqual({ text: "A\u2028long reply" });
  expect(await ask("prompt", { message: "/session" })).toEqual({ disposition: "handled" });
});

test("each bad line gets an error, and the connection lives", async () => {
  const workspace = folder({ "config.user.yaml": "limits:\n  request_bytes: 200\nstrange: 1" });
  const input = [
    "\ufeff{oops",
    "[1]",
    '{"id":"a"}',
    "",
    '{"type":"get_stat"}',
    '{"type":"constructor"}',
    '{"type":"bash","command":"ls"}',
    '{"type":"set_thinking_level","level":7}',
    `{"type":"prompt","message":"${"é".repeat(150)}"}`,
    "x".repeat(5000),
    '{"type":"extension_ui_response","id":"late"}',
    '{"id":"z","type":"get_state"}\r',
  ];
  const { stdout, stderr, code } = await chat(input, { workspace, args: ["--mode", "rpc"] });
  const failure = (command, error) => ({
    command,
    success: false,
    error: expect.stringMatching(error),
  });
  expect(linesIn(stdout)).toMatchObject([
    failure("parse", /not JSON/),
    failure("parse", /no "type"/),
    { id: "a", success: false },
    failure("get_stat", /get_state/),
    failure("constructor", /no command/),
    failure("bash", `${NAME} has no bash`),
    failure("set_thinking_level", /^level: /),
    failure("parse", /request_bytes/),
    failure("parse", /request_bytes/),
    { id: "z", success: true },
  ]);
  expect(stderr).toContain("strange");
  expect(code).toBe(0);
});

test("the practice model must be asked for, and a message on the command line is refused", async () => {
  expect((await connect().ask("prompt", { message: "hi" })).error).toMatch(/no API key/);
  expect(await connect({ args: ["--practice"] }).ask("prompt", { message: "hi" })).toEqual({
    disposition: "started",
  });
  expect(await chat("", { args: ["--mode", "rpc", "hi"] })).toMatchObject({ code: 1, stdout: "" });
});

test.each([
  [{ value: "yes, once" }, /^ran/],
  [{ value: "no" }, /said no/],
  [{ confirmed: true }, /said no/],
  [{ value: "yes, once", cancelled: true }, /said no/],
])("a permission question is a UI request, answered with %j", async (answer, result) => {
  const api = await fakeApi([call("bash", { command: "echo ran" })]);
  const { say, ofType, write } = connect(api);
  const done = say("go");
  await eventually(() => ofType("extension_ui_request")).toMatchObject([
    { method: "select", title: expect.stringContaining("echo ran") },
  ]);
  write({ type: "extension_ui_response", id: ofType("extension_ui_request")[0].id, ...answer });
  await done;
  expect(api.results()[0].text).toMatch(result);
});

test("a busy agent can be queued for, asked about and stopped", async () => {
  const { ask, lines } = connect(await fakeApi(endless));
  await ask("prompt", { message: "go" });
  expect((await ask("prompt", { message: "x" })).error).toMatch(/streamingBehavior/);
  expect(await ask("steer", { message: "S" })).toEqual({ disposition: "queued" });
  await ask("follow_up", { message: "F" });
  expect(await ask("get_state")).toMatchObject({ isStreaming: true, pendingMessageCount: 2 });
  expect(await ask("clear_queue")).toEqual({ steering: ["S"], followUp: ["F"] });
  await ask("abort");
  expect(lines().slice(-2)).toMatchObject([
    { type: "agent_settled", aborted: true },
    { command: "abort" },
  ]);
});

test("models and thinking are chosen for the next request", async () => {
  const api = await fakeApi();
  const { ask, say } = connect({
    ...api,
    args: ["--models", "claude-sonnet-5-6,claude-haiku-5-5"],
  });
  expect((await ask("get_available_models")).models).toHaveLength(2);
  expect((await ask("cycle_model")).model.id).toBe("claude-haiku-5-5");
  await ask("set_model", { provider: "anthropic", modelId: "claude-opus-5-6" });
  await ask("set_thinking_level", { level: "low" });
  expect(await ask("cycle_thinking_level")).toEqual({ level: "medium" });
  await say("hi");
  expect(api.requests[0]).toMatchObject({
    model: "claude-opus-5-6",
    output_config: { effort: "medium" },
  });
  const { commands } = await ask("get_commands");
  expect(commands.find(({ name }) => name === "explain").source).toBe("prompt");
  expect(commands.find(({ name }) => name === "skill:git").source).toBe("skill");
});

test("a session is read, compacted, exported, forked, cloned and gone back to", async () => {
  const api = await fakeApi("long ".repeat(2000), "ok", "A summary.");
  const workspace = folder({ "config.user.yaml": "compaction:\n  keep_recent_tokens: 1" });
  const { ask, say } = connect({ ...api, workspace });
  expect((await ask("compact")).error).toMatch(/too little/);
  await say("one");
  const { leafId } = await ask("get_entries");
  await say("two");
  expect((await ask("get_entries", { since: leafId })).entries).toHaveLength(2);
  expect((await ask("get_entries", { since: "nope" })).error).toMatch(/no entry/);

  expect(await ask("compact", { customInstructions: "jars" })).toMatchObject({
    summary: "A summary.",
  });
  expect(JSON.stringify(api.requests.at(-1))).toContain("jars");
  expect((await ask("get_messages")).messages[0].role).toBe("compactionSummary");
  expect(readFileSync((await ask("export_html")).path, "utf8")).toContain("two");

  await ask("set_session_name", { name: "trip" });
  const { sessionId, messageCount } = await ask("get_state");
  await ask("clone");
  expect(await ask("get_state")).toMatchObject({
    messageCount,
    sessionId: expect.not.stringMatching(sessionId),
  });
  const { entryId } = (await ask("get_fork_messages")).messages[1];
  expect((await ask("fork", { entryId: leafId })).error).toMatch(/not a message of the user's/);
  expect(await ask("fork", { entryId })).toEqual({ text: "two", cancelled: false });
  await ask("new_session");
  expect(await ask("get_tree")).toEqual({ tree: [], leafId: null });
  await ask("switch_session", { sessionPath: "trip" });
  expect(await ask("get_state")).toMatchObject({ sessionId, sessionName: "trip" });
});

test.each([
  ["the end of input", ({ stdin }) => stdin.end(), 0],
  ["SIGTERM", ({ host }) => host.emit("SIGTERM"), 143],
  ["SIGHUP", ({ host }) => host.emit("SIGHUP"), 129],
])("%s stops the turn, and what was said is kept", async (_, end, code) => {
  const { run, ask, ofType } = connect(await fakeApi(endless));
  const { sessionFile } = await ask("get_state");
  await ask("prompt", { message: "go" });
  await eventually(() => ofType("message_update")).toHaveLength(3);
  end(run);
  expect(await run.exit).toBe(code);
  expect(readFileSync(sessionFile, "utf8")).toContain("Once upon");
  expect(run.host.eventNames()).toEqual([]);
});

test("the agent waits for a client that is not reading", async () => {
  const api = await fakeApi([text("word ".repeat(2000)), call("ls")]);
  const { run, ask, write, ofType } = connect(api);
  await ask("get_state");
  const { stdout } = run.host;
  stdout.cork();
  write({ type: "prompt", message: "go" });
  await eventually(() => stdout.listenerCount("drain")).toBe(1);
  expect(api.requests).toHaveLength(1);
  stdout.uncork();
  await eventually(() => ofType("agent_settled")).toHaveLength(1);
  expect(api.requests).toHaveLength(2);
});
