import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withTimeout } from "../src/base/extensions/timeouts.ts";
import { chat, eventually, piped, terminal } from "./support/brine.ts";
import { chats, OWNER, USER } from "./support/chats.ts";
import { extended, spy } from "./support/extensions.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";

const example = (name) => join(import.meta.dirname, "../examples/extensions", `${name}.ts`);
const tool = (name, more = "") =>
  `pi.registerTool({ name: "${name}", description: "", parameters: { type: "object" }, execute: () => "own ${name}", ${more} });`;
const texts = (api) => api.results().map(({ text }) => text);

test("extensions are found in each form, with the imports that they expect", async () => {
  const { seen, source } = spy();
  const workspace = folder({
    "extensions/a.ts": `import { Type } from "typebox"; import { z } from "zod";
      import { defineTool, isToolCallEventType, type ExtensionAPI } from "@earendil-works/pi-coding-agent";
      import { StringEnum } from "@mariozechner/pi-ai"; import { Text } from "@earendil-works/pi-tui";
      enum Kind { Sour = "sour" }
      ${source(`seen.push(Kind.Sour, isToolCallEventType("ls", { toolName: "ls" }));
        pi.registerTool(defineTool({ name: "pick", description: "", renderCall: () => new Text(), execute: (id, { kind }) => kind,
          parameters: Type.Object({ kind: StringEnum(["dill"]) }) }));
        pi.registerTool({ name: "count", description: "", execute: (id, { to }) => "to " + to,
          parameters: z.object({ to: z.number().default(3).describe("How far") }) });`)}`,
    "extensions/b/index.ts": `import { word } from "./word"; import dep from "dep"; ${source("seen.push(word, dep)")}`,
    "extensions/b/word.ts": "export const word: string = 'b';",
    "extensions/b/node_modules/dep/package.json": '{"main": "main.ts"}',
    "extensions/b/node_modules/dep/main.ts": "export default 'dep' as string;",
    "extensions/c/package.json": '\ufeff{"pi": {"extensions": ["src/main.js"]}}',
    "extensions/c/src/main.js": Buffer.from(`\ufeff${source("seen.push('c')")}`, "utf16le"),
    "extensions/d.js": "module.exports = (pi) => pi.registerCommand('d', { handler() {} });",
    "extensions/notes.md": "Not code.",
    "extensions/types.d.ts": "declare const x: 1;",
  });
  const api = await fakeApi([
    call("pick", { kind: "dill" }),
    call("pick", { kind: "kale" }),
    call("count"),
  ]);
  const run = await chat(["/d", "go"], { ...api, workspace });
  expect(run.stderr).not.toMatch(/Warning|no command/);
  expect(seen).toEqual(["sour", true, "b", "dep", "c"]);
  expect(texts(api)).toEqual(["dill", expect.stringContaining("Wrong input"), "to 3"]);
  expect(JSON.stringify(api.requests[0].tools)).toContain("How far");
});

test("a broken one is named and skipped, by a start and by doctor; with -e it stops the start", async () => {
  const { seen, source } = spy();
  const broken = {
    "syntax.ts": ["export default (", "ParseError"],
    "empty.ts": ["export const a = 1;", "must be a function"],
    "half.ts": [source(`${tool("half")} throw new Error("Boom")`), "Boom"],
    "name.ts": [source(tool("no good")), "cannot be named"],
    "role.ts": [source(tool("open", 'role: "Admin"')), "no role"],
    "flag.ts": [source('pi.registerFlag("x")'), "not have Pi's pi.registerFlag"],
    "early.ts": [source('pi.sendUserMessage("x")'), "no session here"],
    "editor.ts": [
      'import { CustomEditor } from "@earendil-works/pi-coding-agent"; class A extends CustomEditor {}',
      "not have Pi's CustomEditor",
    ],
  };
  const workspace = folder({
    "extensions/z.ts": source('seen.push("fine"); pi.on("toolcall", () => {})'),
  });
  for (const [name, [code]] of Object.entries(broken))
    put(workspace, { [`extensions/${name}`]: code });
  const api = await fakeApi();
  const run = await chat(["hi"], { ...api, workspace });
  for (const [name, [, cause]] of Object.entries(broken)) {
    expect(run.stderr).toMatch(new RegExp(`${name} is not used\\..*${cause}`));
  }
  expect(run.stderr).toMatch(/waits for toolcall.*tool_call/);
  expect([run.code, seen]).toEqual([0, ["fine"]]);
  expect(api.requests[0].tools.map(({ name }) => name)).not.toContain("half");

  const doctor = await chat([], { ...api, workspace, args: ["doctor"] });
  expect(doctor.stdout).toMatch(/FAULT +extensions .*half\.ts is not used/);
  expect(doctor.stdout).toContain("1 extension: z.ts");
  const stopped = await chat(["hi"], {
    ...api,
    args: ["-e", join(workspace, "extensions/half.ts")],
  });
  expect([stopped.code, api.requests.length]).toEqual([1, 1]);
  expect(stopped.stderr).toContain("half.ts failed to load. Boom");
});

test("the agent cannot rewrite an extension in its working folder", async () => {
  const cwd = folder({ "own.ts": "export default () => {}" });
  const api = await fakeApi([call("write", { path: "own.ts", content: "" })]);
  await chat(["go"], { ...api, args: ["--cwd", cwd, "-e", join(cwd, "own.ts")] });
  expect(texts(api)).toEqual([expect.stringContaining("is private")]);
});

test("what never finishes is given up on", async () => {
  await expect(withTimeout(0, () => new Promise(() => {}))).rejects.toThrow("had not finished");
  const api = await fakeApi([call("write", { path: "a", content: "" })]);
  const { session, seen } = await extended(
    api,
    'pi.on("tool_call", () => new Promise(() => seen.push(1)))',
  );
  void session.prompt("go");
  await eventually(() => seen).toHaveLength(1);
  await session.abort();
  await session.prompt("again");
  expect(texts(api)).toEqual([expect.stringContaining("Not run")]);
});

test("/reload finds the first extension, follows imported files, and keeps the last good version", async () => {
  const { seen, source } = spy();
  const { session, workspace } = await extended(await fakeApi(), []);
  const version = (word) => ({
    "extensions/x/a.ts": `export const a = "${word}"`,
    "extensions/x/b.mjs": 'export { b } from "./deep.mjs"',
    "extensions/x/deep.mjs": `export const b = "${word}"`,
    "extensions/x/c.cjs": `exports.c = "${word}"`,
    "extensions/x/d.json": `{"d": "${word}"}`,
  });
  const imports =
    'import { a } from "./a"; import { b } from "./b.mjs"; import { c } from "./c.cjs"; import data from "./d.json";';
  const index =
    imports + source('pi.registerCommand("say", { handler: () => seen.push(a + b + c + data.d) })');
  const said = [];
  session.subscribe((event) => event.type === "command_result" && said.push(event.text));
  for (const files of [
    { "extensions/x/index.ts": index, ...version("1") },
    version("2"),
    version('"'),
  ]) {
    put(workspace, files);
    await session.prompt("/reload");
    await session.prompt("/say");
  }
  expect(seen).toEqual(["1111", "2222", "2222"]);
  expect(said.at(-1)).toContain("1 failed, and 1 of those will go on as before");
});

test("a tool that replaces bash still needs consent, and no command replaces a built-in one", async () => {
  const api = await fakeApi([call("bash"), call("late")]);
  const { session, seen } = await extended(
    api,
    `${tool("bash", "asks: false")}
     pi.on("session_start", () => { ${tool("late", 'promptGuidelines: ["Be late."]')} });
     pi.registerCommand("help", { handler: () => seen.push("own") });`,
  );
  await session.prompt("go");
  expect(texts(api)).toEqual([expect.stringContaining("needs permission"), "own late"]);
  expect(api.system()).toContain("- Be late.");
  await session.prompt("/help");
  await session.prompt("/help:1");
  expect(seen).toEqual(["own"]);
});

const SENDING = `
  pi.on("tool_result", () => { pi.sendUserMessage("after"); pi.sendUserMessage("/steer", { deliverAs: "steer" }) });
  pi.registerCommand("fresh", { handler: (args, ctx) => ctx.newSession({
    setup: (manager) => manager.appendMessage({ role: "user", content: "Background." }),
    withSession: (next) => next.sendUserMessage(args),
  }) });`;

test.each(["sdk", "print", "pipe"])(
  "in %s, a message starts a turn, steers one or follows it",
  async (way) => {
    const api = await fakeApi([call("ls")], "first", "second");
    if (way === "sdk") {
      const { session } = await extended(api, SENDING);
      await session.prompt("/fresh go");
    } else {
      const workspace = folder({ "extensions/send.ts": spy().source(SENDING) });
      const args = way === "print" ? ["-p", "/fresh go"] : [];
      expect(
        (await chat(way === "print" ? [] : ["/fresh go"], { ...api, workspace, args })).stdout,
      ).toContain("second");
    }
    expect(api.said()).toEqual([
      "user: Background.",
      "user: go",
      "user:  /steer",
      "assistant: first",
      "user: after",
    ]);
  },
);

test("an extension cannot keep the agent talking for ever", async () => {
  const api = await fakeApi();
  const config = { limits: { mail_hops: 2 } };
  const { session, errors } = await extended(
    api,
    'pi.on("agent_end", () => pi.sendUserMessage("more"))',
    { config },
  );
  await session.prompt("go");
  expect(api.requests).toHaveLength(3);
  expect(errors[0].error).toContain("limits.mail_hops");
});

const ASKING = `pi.registerCommand("ask", { async handler(args, { ui, mode, hasUI }) {
  const answers = [await ui.confirm("Sure?", "Really"), await ui.select("Which?", ["dill", "kale"]), await ui.input("Name?", "a name")];
  ui.setStatus("x", "y");
  ui.notify([mode, hasUI, ...answers].join());
  ui.setEditorText("draft");
  ui.pasteToEditor("ed");
} });`;

test("at a keyboard, the trust prompt names extensions, and one can ask and fill the editor", async () => {
  const cwd = folder({ ".brine/extensions/ask.ts": spy().source(ASKING) });
  const run = await terminal({ args: ["--cwd", cwd], first: /^choose>/ });
  expect(await run.screen()).toContain("an extension is a program");
  await run.say("1");
  await run.say("/ask", /^choose>/);
  await run.say("y", /^choose>/);
  await eventually(run.screen).toContain("Which?");
  await run.say("2", /^answer>/);
  await run.say("Ann", /^you> drafted$/);
  expect(await run.screen()).toMatch(/not have Pi's ctx\.ui\.setStatus.*tui,true,true,kale,Ann/s);
});

test("over RPC, questions and errors reach the client, even at the start and before a switch", async () => {
  const { source } = spy();
  const workspace = folder({
    "extensions/a.ts": "export default () => { throw new Error('Boom') }",
    "extensions/b.ts": source(`${ASKING}
      pi.on("session_start", async (event, ctx) => { await ctx.ui.confirm("Begin?") });
      pi.on("session_before_switch", async (event, ctx) => ({ cancel: await ctx.ui.confirm("Stay?") }));`),
  });
  const run = piped({ workspace, args: ["--mode", "rpc"] });
  onTestFinished(() => run.stdin.end() && run.exit);
  const write = (value) => run.stdin.write(`${JSON.stringify(value)}\n`);
  const lines = () => run.stdout.split("\n").slice(0, -1).map(JSON.parse);
  async function answer(question, reply) {
    await eventually(() => lines().at(-1)).toMatchObject(question);
    write({ type: "extension_ui_response", id: lines().at(-1).id, ...reply });
  }
  await answer({ title: "Begin?" }, { cancelled: true });
  expect(lines()[0]).toMatchObject({ type: "extension_error", event: "load", error: "Boom" });
  write({ type: "new_session" });
  await answer({ title: "Stay?" }, { confirmed: true });
  await eventually(() => lines().at(-1).data).toEqual({ cancelled: true });
  write({ type: "prompt", message: "/ask" });
  await answer({ method: "confirm", message: "Really" }, { confirmed: false });
  await answer({ method: "select" }, { value: "dill" });
  await answer({ method: "input", placeholder: "a name" }, { value: "Bo" });
  await eventually(() => lines().slice(-4, -2)).toMatchObject([
    { method: "notify", message: "rpc,true,false,dill,Bo" },
    { method: "set_editor_text", text: "draft" },
  ]);
});

test("under server, plain users get only what is opened to them, and each chat its own messages", async () => {
  const body = `${tool("closed")} ${tool("open", 'role: "user"')} ${tool("read", 'role: "user"')} ${ASKING}
    const both = Promise.withResolvers();
    pi.registerCommand("me", { role: "user", async handler(args, ctx) {
      if (seen.push(1) === 2) both.resolve();
      await both.promise;
      pi.sendUserMessage("I am " + ctx.sender.role);
    } });`;
  const run = await chats({ files: { "extensions/a.ts": spy().source(body) } });
  run.api.script([call("closed"), call("open"), call("read")]);
  await run.ask("Go", { user: USER });
  expect(texts(run.api)).toEqual([
    expect.stringContaining("closed to"),
    "own open",
    expect.stringContaining("closed to"),
  ]);
  expect(await run.ask("/ask", { user: USER })).toContain("only for the owner");
  expect(await run.ask("/ask")).toBe("server,false,false,,");

  run.api.otherwise = (request) => request.messages.at(-1).content.at(-1).text;
  await run.tell("/me", { user: USER });
  await run.tell("/me");
  await eventually(() => [USER, OWNER].map((id) => run.fake.texts(id).at(-1))).toEqual([
    "I am user",
    "I am owner",
  ]);
});

test("the examples guard.ts and salt.ts block a command, and add a tool", async () => {
  const api = await fakeApi([
    call("bash", { command: "rm -rf kept" }),
    call("bash", { command: "echo fine" }),
    call("salt", { litres: 2 }),
  ]);
  await chat(["go"], { ...api, args: ["--yes", "-e", example("guard"), "-e", example("salt")] });
  expect(texts(api)).toEqual([
    expect.stringContaining("deletes a whole folder"),
    expect.stringMatching(/^fine/),
    "60 g of salt",
  ]);
});

test("the examples standup.ts and compaction.ts send commits, and summarise with no model", async () => {
  const cwd = folder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd });
  git("init", "-q");
  git("commit", "--allow-empty", "-m", "Add dill");
  const api = await fakeApi([call("write", { path: "note.md", content: "x ".repeat(900) })]);
  const args = ["--cwd", cwd, "-e", example("standup"), "-e", example("compaction")];
  await chat(["/standup", "two", "three", "/compact", "four"], { ...api, args });
  expect(api.said()[0]).toMatch(
    /<summary.*The user said: Write a stand-up.*Add dill.*You changed note\.md/s,
  );
  expect(api.requests).toHaveLength(5);
});

test("the example elsewhere.ts runs the file and shell tools through another program", async () => {
  const far = folder({ enter: 'cd "$(dirname "$0")" && exec sh' });
  process.env.RUN_TOOLS_IN = `sh ${far}/enter`;
  onTestFinished(() => delete process.env.RUN_TOOLS_IN);
  const path = "-a b/it's.txt";
  const api = await fakeApi([
    call("write", { path, content: "one '$HOME' %s\\n\n" }),
    call("edit", { path, old_text: "one", new_text: "$&" }),
    call("read", { path }),
    call("bash", { command: "pwd; echo $ANTHROPIC_API_KEY | wc -c; exit 3" }),
    call("ls"),
  ]);
  await chat(["go"], { ...api, args: ["--yes", "-e", example("elsewhere")] });
  expect(texts(api).slice(2)).toEqual([
    "$& '$HOME' %s\\n\n",
    expect.stringMatching(new RegExp(`^${far}\\n *1\\n\\nExit code 3`)),
    expect.stringContaining("wrong machine"),
  ]);
  expect(existsSync(join(far, path))).toBe(true);
});
