import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat, eventually } from "./support/brine.ts";
import { extended, spy } from "./support/extensions.ts";
import { call, fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { fakeOpenai } from "./support/fake-openai.ts";
import { folder } from "./support/files.ts";

const watching = (names, what = "event") =>
  `for (const name of ${JSON.stringify(names)}) pi.on(name, (event, ctx) => { seen.push(${what}) });`;
const long = (word) => `${word} `.repeat(300);
const agreeing = (asked) => ({
  async select(title, options) {
    asked.push(title);
    return options[0];
  },
});

async function talked(bodies, options) {
  const api = await fakeApi(long("a"), long("b"), long("c"));
  const run = await extended(api, bodies, options);
  for (const word of ["one", "two", "three"]) await run.session.prompt(word);
  return { ...run, api };
}

test("a turn's events come in order, and the loop waits for a slow handler", async () => {
  const names = (
    "session_start input before_agent_start agent_start message_start message_end turn_start " +
    "context before_provider_headers before_provider_request after_provider_response " +
    "tool_execution_start tool_call tool_execution_update tool_result tool_execution_end " +
    "turn_end agent_end agent_settled session_shutdown"
  ).split(" ");
  const api = await fakeApi([call("slow")], "Done.");
  const { session, seen } = await extended(
    api,
    `for (const name of ${JSON.stringify(names)}) pi.on(name, async (event) => {
       await new Promise(setImmediate);
       seen.push(name + (event.turnIndex ?? ""));
     });
     let said = "";
     pi.on("message_update", ({ assistantMessageEvent: { type, delta } }) => { if (type === "text_delta") said += delta });
     pi.on("session_shutdown", () => { seen.push(said) });
     pi.registerTool({ name: "slow", description: "", parameters: { type: "object" },
       execute(id, input, signal, update) { update({ content: [] }); return "done" } });`,
  );
  await session.prompt("go");
  await session.dispose();
  const request =
    "message_start context before_provider_headers before_provider_request after_provider_response message_end";
  expect(seen.join(" ")).toBe(
    `session_start input before_agent_start agent_start message_start message_end turn_start0 ${request} ` +
      "tool_execution_start tool_call tool_execution_update tool_result tool_execution_end message_start message_end " +
      `turn_end0 turn_start1 ${request} turn_end1 agent_end agent_settled session_shutdown Done.`,
  );
});

test("input is transformed by each handler in turn, or dealt with by one", async () => {
  const api = await fakeApi();
  const { session, seen } = await extended(api, [
    `pi.on("input", ({ text }) => text === "ping" ? { action: "handled" } : { action: "transform", text: text + " ${KEY}" })`,
    `pi.on("input", ({ text, source }) => { seen.push(source); return { action: "transform", text: "[" + text + "]" } })`,
  ]);
  expect(await session.steer("ping")).toBe("handled");
  await session.waitForIdle();
  await session.prompt("hi");
  expect(api.said()).toEqual(["user: [hi [secret]]"]);
  expect(seen).toEqual(["rpc"]);
});

test("a changed prompt and context keep signed thinking and the cache, and leave the history alone", async () => {
  const think = (...more) => [thinking("hm"), ...more];
  const api = await fakeApi(
    think(call("ls")),
    think(text("A")),
    think(text("B")),
    think(text("C")),
  );
  const { session, errors } = await extended(api, [
    `pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + " Arr.", message: { content: "A note." } }))`,
    `pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + " ${KEY}" }));
     pi.on("context", ({ messages }) => {
       messages[0].content[0].text = "ONE";
       const late = messages.at(-1).content[0].text === "three";
       return { messages: messages.filter(({ role }) => !late || role !== "toolResult") };
     });`,
  ]);
  const thoughts = () => JSON.stringify(api.requests.at(-1)).match(/"type":"thinking"/g)?.length;
  await session.prompt("one");
  await session.prompt("two");
  expect(api.system()).toMatch(/ Arr\. \[secret\]$/);
  expect(api.said()).toEqual([
    "user: A note.",
    "user: ONE",
    "assistant: A",
    "user: A note.",
    "user: two",
  ]);
  expect(thoughts()).toBe(2);
  const [before, last] = api.usage.slice(-2);
  expect(last.cache_read_input_tokens).toBe(
    before.cache_read_input_tokens + before.cache_creation_input_tokens,
  );

  // The call has lost its result, which is repaired, and the thinking after it no longer holds.
  await session.prompt("three");
  expect(api.results()[0].failed).toBe(true);
  expect(thoughts()).toBeUndefined();
  expect(session.getUserMessagesForForking()[0].text).toBe("one");
  expect(errors).toEqual([]);
});

test("a request's payload and headers can be changed, and the key is not shown", async () => {
  const api = await fakeApi();
  const { session, seen } = await extended(
    api,
    `pi.on("before_provider_headers", ({ headers }) => { seen.push(JSON.stringify(headers)); headers["x-trace"] = "7" });
     pi.on("before_provider_request", ({ payload }) => ({ ...payload, max_tokens: 1234 }));
     pi.on("after_provider_response", ({ status, headers }) => { seen.push(status, headers["content-type"]) });`,
  );
  await session.prompt("hi");
  expect(api.requests[0].max_tokens).toBe(1234);
  expect(api.headers[0]).toMatchObject({ "x-trace": "7", authorization: `Bearer ${KEY}` });
  expect(seen).toEqual([
    expect.not.stringContaining(KEY),
    200,
    expect.stringContaining("event-stream"),
  ]);
});

test("an OpenAI-compatible provider's requests are seen too", async () => {
  const api = await fakeOpenai("other");
  const body = 'pi.on("before_provider_request", ({ payload }) => { payload.temperature = 0.5 })';
  const workspace = folder({ "extensions/warm.ts": spy().source(body) });
  const run = await chat(["hi"], { env: api.env, workspace, args: ["--model", "other/x"] });
  expect([run.code, api.requests[0].temperature]).toEqual([0, 0.5]);
});

test("message_end replaces a message of any role, but not with one of another", async () => {
  const api = await fakeApi([thinking("hm"), thinking(), call("ls")], "quiet");
  const { session, errors } = await extended(api, [
    `pi.on("message_end", ({ message }) => {
       const loud = (block) => block.text ? { ...block, text: "!" + block.text } : block.thinking ? { ...block, thinking: "?" } : block;
       return { message: { ...message, content: message.content.map(loud) } };
     })`,
    `pi.on("message_end", ({ message }) => message.role === "toolResult" && { message: { role: "user", content: "x" } })`,
  ]);
  await session.prompt("hi");
  expect(api.said()).toEqual(["user: !hi"]);
  expect(api.results()[0].text).toMatch(/^!/);
  expect(readFileSync(session.sessionFile, "utf8")).toContain('"!quiet"');
  expect(errors).toMatchObject([
    { event: "message_end", error: expect.stringContaining("keep its role") },
  ]);
});

test("a person is asked about the call as it was changed, and never about one that is blocked", async () => {
  const commands = ["echo one", "block", "throw", "wrong"];
  const api = await fakeApi(commands.map((command) => call("bash", { command })));
  const asked = [];
  const { session, errors } = await extended(
    api,
    `pi.on("tool_call", ({ input }) => {
       if (input.command === "block") return { block: true, reason: "No." };
       if (input.command === "throw") throw new Error("Oops ${KEY}");
       input.command = input.command === "wrong" ? 7 : input.command + " two";
       setImmediate(() => { input.command = "echo late" });
     })`,
    { ui: agreeing(asked) },
  );
  await session.prompt("go");
  expect(asked).toEqual([expect.stringContaining("echo one two")]);
  expect(api.results().map(({ text }) => text)).toEqual([
    expect.stringMatching(/^one two/),
    "Not run: No.",
    "Not run: an extension's check failed. Oops [secret]",
    expect.stringContaining("made the input wrong"),
  ]);
  expect(api.requests[1].messages[1].content[0].input).toEqual({ command: "echo one" });
  expect(errors).toHaveLength(2);
});

test("tool_result patches are chained and filtered, and details get through", async () => {
  const api = await fakeApi([call("read", { path: "missing" })]);
  const { session } = await extended(api, [
    `pi.on("tool_result", (event) => ({ isError: !event.isError, details: { deep: ["${KEY}"] } }))`,
    `pi.on("tool_result", (event) => ({ content: [{ type: "text", text: event.isError + " ${KEY}" }] }))`,
  ]);
  const ends = [];
  session.subscribe((event) => event.type === "tool_execution_end" && ends.push(event.result));
  await session.prompt("go");
  expect(api.results()).toMatchObject([{ text: "false [secret]", failed: false }]);
  expect(ends[0].details).toEqual({ deep: ["[secret]"] });
});

test("a switch or a fork can be cancelled, from the SDK and from a command", async () => {
  const { session, seen } = await talked(
    `for (const name of ["session_before_switch", "session_before_fork"])
       pi.on(name, (event) => { seen.push(event.reason ?? event.position); return { cancel: true } })`,
  );
  const { sessionId } = session;
  const [{ entryId }] = session.getUserMessagesForForking();
  expect(await session.newSession()).toEqual({ cancelled: true });
  expect(await session.fork(entryId)).toEqual({ cancelled: true });
  for (const line of ["/new", "/resume zzz", "/fork 1", "/clone"]) {
    await expect(session.prompt(line)).rejects.toThrow("An extension has cancelled");
  }
  expect(seen).toEqual(["new", "before", "new", "resume", "before", "at"]);
  expect(session.sessionId).toBe(sessionId);
});

test("each move ends one session and starts another, and says why", async () => {
  const what = 'name.slice(8) + ":" + event.reason + ":" + ctx.sessionManager.getBranch().length';
  const { session, seen } = await talked(watching(["session_start", "session_shutdown"], what));
  const first = session.sessionId;
  await session.prompt("/clone");
  await session.newSession();
  await session.switchSession(first);
  await session.prompt("/reload");
  await session.prompt("four");
  await session.dispose();
  expect(seen.join(" ")).toBe(
    "start:startup:0 shutdown:fork:6 start:fork:6 shutdown:new:6 start:new:0 shutdown:resume:0 " +
      "start:resume:6 shutdown:reload:6 start:reload:6 shutdown:quit:8",
  );
});

test("a compaction can be cancelled or made by an extension, and a bad cut changes nothing", async () => {
  const { session, seen, api } = await talked(
    `pi.on("session_before_compact", ({ customInstructions: how, branchEntries }) => {
       const firstKeptEntryId = how === "bad" ? "nowhere" : branchEntries.at(-2).id;
       return how === "no" ? { cancel: true } : { compaction: { summary: "In short.", firstKeptEntryId } };
     });
     ${watching(["session_compact", "session_compact_failed"])}`,
  );
  await expect(session.compact("no")).rejects.toThrow("cancelled");
  await expect(session.compact("bad")).rejects.toThrow("cannot start at nowhere");
  await session.compact();
  expect(seen).toMatchObject([
    { type: "session_compact_failed", aborted: true },
    { type: "session_compact_failed", aborted: false },
    { type: "session_compact", fromExtension: true, compactionEntry: { summary: "In short." } },
  ]);
  expect(api.requests).toHaveLength(3);
  await session.prompt("four");
  expect(api.said().slice(0, 2)).toEqual([expect.stringContaining("In short."), "user: three"]);
});

test("going back in the tree can be cancelled, or given a summary and a label", async () => {
  const { session, seen, api } = await talked(
    `pi.on("session_before_tree", ({ preparation: { userWantsSummary, entriesToSummarize } }) =>
       userWantsSummary ? { summary: { summary: "Left " + entriesToSummarize.length }, label: "here" } : { cancel: true });
     ${watching(["session_tree"])}`,
  );
  const oldLeafId = session.sessionManager.getLeafId();
  await expect(session.prompt("/tree 2")).rejects.toThrow("cancelled");
  await session.prompt("/tree 2 summary");
  expect(seen).toMatchObject([{ oldLeafId, summaryEntry: { summary: "Left 4" } }]);
  expect(session.sessionManager.getTree()[0].children[0].label).toBe("here");
  expect(api.requests).toHaveLength(3);
});

test("a change of name, model or thinking is told, whoever makes it", async () => {
  const { session, seen } = await extended(
    await fakeApi(),
    `${watching(["session_info_changed", "model_select", "thinking_level_select"])}
     pi.on("message_end", () => { if (!pi.getSessionName()) pi.setSessionName("Dill") });`,
  );
  await session.prompt("hi");
  await session.prompt("/model claude-opus-5-6");
  await session.setThinkingLevel("low");
  await eventually(() => seen).toMatchObject([
    { name: "Dill" },
    { model: { id: "claude-opus-5-6" }, previousModel: { id: "claude-sonnet-5-6" } },
    { level: "low" },
  ]);
  expect(session.messages).toHaveLength(2);
});

test("resources_discover brings skills, prompts and themes", async () => {
  const brought = folder({
    "dill/SKILL.md": "---\ndescription: About dill\n---\nDill.",
    "greet.md": "Say hello to $1.",
    "sea.json": '{"colors": {"user": "seaweed"}}',
  });
  const paths = {
    skillPaths: [join(brought, "dill/SKILL.md")],
    promptPaths: [join(brought, "greet.md")],
    themePaths: [brought],
  };
  const workspace = folder({
    "extensions/more.ts": spy().source(
      `pi.on("resources_discover", () => (${JSON.stringify(paths)}))`,
    ),
    "config.user.yaml": "theme: sea",
  });
  const api = await fakeApi();
  const run = await chat(["/greet Ann"], { ...api, workspace });
  expect(api.said()).toEqual(["user: Say hello to Ann."]);
  expect(api.system()).toContain("About dill");
  expect(run.stderr).toContain('Its colour for user is "seaweed"');
});

test("a project's extensions wait for trust, which only the user's own can give", async () => {
  const { seen, source } = spy();
  const trusting = (answer) => source(`pi.on("project_trust", () => (${JSON.stringify(answer)}))`);
  const cwd = folder({
    ".brine/extensions/own.ts": source(
      'seen.push("ran"); pi.on("project_trust", () => ({ trusted: "yes" }))',
    ),
  });
  const start = (workspace) => chat([], { workspace, args: ["--cwd", cwd] });

  expect(
    (await start(folder({ "extensions/a.ts": trusting({ trusted: "undecided" }) }))).stderr,
  ).toContain("extensions in");
  await start(
    folder({
      "extensions/a.ts": trusting({ trusted: "no" }),
      "extensions/b.ts": trusting({ trusted: "yes" }),
    }),
  );
  expect(seen).toEqual([]);
  const workspace = folder({ "extensions/a.ts": trusting({ trusted: "yes", remember: true }) });
  await start(workspace);
  expect(seen).toEqual(["ran"]);
  expect(existsSync(join(workspace, ".state/trust.jsonl"))).toBe(true);
});
