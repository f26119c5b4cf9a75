import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TERMINAL } from "../../src/core/sender.ts";
import { combine } from "../src/engine/combine.ts";
import { Commands } from "../src/engine/command-registry.ts";
import { chat, eventually, piped, terminal } from "./support/brine.ts";
import { call, fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";
import { png } from "./support/tools.ts";

const OTTER =
  "---\nname: Otter\ndescription: Swims\nllm: {api_key: sk-otter-secret}\n---\nYou are an otter.";
const questions = (api) => api.said().flatMap((line) => line.match(/(?<=^user: ).*/s) ?? []);

async function run(lines, files = {}, args = []) {
  const api = await fakeApi();
  return { ...(await chat(lines, { ...api, workspace: folder(files), args })), api };
}

describe("the registry", () => {
  const commands = new Commands(
    () => combine([]),
    (args) => args,
  );
  commands.register({ name: "echo", aliases: ["say"], execute: async (args) => `<${args}>` });
  commands.register({ name: "fail", execute: () => Promise.reject(new Error("No.")) });

  test.each([
    ["/echo", { text: "<>" }],
    ["/SAY  two\nlines ", { text: "<two\nlines>" }],
    ["/fail", { text: "No.", failed: true }],
    ["/ehco hi", { text: expect.stringContaining('Did you mean "/echo"?'), failed: true }],
    ["/unheard-of", { text: expect.stringContaining("See /help"), failed: true }],
    ["hello /echo", null],
    [" /echo", null],
    ["/etc/hosts is wrong", null],
    ["/tmp is full", null],
    ["/each of them", { text: expect.stringContaining('"/echo"'), failed: true }],
    ["/mail is full", null],
    ["/* comment */", null],
    ["/", null],
  ])("dispatches %j", async (line, outcome) => {
    expect(await commands.dispatch(line, undefined, { sender: TERMINAL })).toEqual(outcome);
  });
});

test("commands stay out of the model's history, and other lines do not", async () => {
  const { api, stderr, code } = await run([
    "one",
    "/help",
    "/hlep",
    "/etc/hosts is wrong",
    "/exit",
    "never",
  ]);
  expect(api.said()).toEqual(["user: one", "assistant: ok", "user: /etc/hosts is wrong"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Did you mean "/help"?')]);
});

test("/help and /? list every command", async () => {
  const { stdout } = await run(["/help"]);
  const names =
    "/agent /clear /clone /exit /explain /export /fork /help /model /name /reload /resume /session /skills /status /thinking /tree";
  expect(stdout.match(/^\/\w+/gm)).toEqual(expect.arrayContaining(names.split(" ")));
  expect((await run(["/?"])).stdout).toBe(stdout);
});

test("-p runs a command with no key, and fails on a wrong one", async () => {
  expect(await chat("", { args: ["-p", "/skills"] })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("git"),
  });
  expect(await chat("", { args: ["-p", "/skills nope"] })).toMatchObject({ code: 1, stdout: "" });
});

test("piped text is never a command or a mention, and JSON mode stays JSON", async () => {
  const api = await fakeApi();
  await chat("/export out.md", { ...api, args: ["-p"] });
  await chat("see @notes.txt", { ...api, args: ["-p"] });
  expect([api.said(0), api.said(1)]).toEqual([["user: /export out.md"], ["user: see @notes.txt"]]);

  const { stdout } = await chat("", { args: ["--mode", "json", "/name a"] });
  expect(JSON.parse(stdout)).toMatchObject({ type: "command_result" });
});

test("a command that is incomplete, or would lose words, says so and changes nothing", async () => {
  const { api, stderr } = await run([
    "one",
    "/clear the cache",
    "/agent use",
    "/tree label",
    "/model list",
    "two",
  ]);
  expect(stderr).toMatch(/takes nothing after it.*Say which.*Write \/tree label/s);
  expect([questions(api), api.requests[1].model]).toEqual([["one", "two"], "claude-sonnet-5-6"]);
});

test("/session and /status describe the chat, without its key", async () => {
  const api = await fakeApi();
  const now = () => new Date(2031, 0, 2, 9, 30);
  const { stdout, workspace } = await chat(["hi", "/name Big plans", "/session", "/status"], {
    ...api,
    now,
  });
  const [{ id }] = linesIn(sessionFiles(workspace)[0]);

  expect(stdout).toContain(
    `Session   ${id} Big plans\nAgent     Pickle (pickle)\nCreated   2031-01-02 09:30\nMessages  2\n`,
  );
  expect(stdout).toMatch(
    /claude-sonnet-5-6, at 127.*Last call +[\d,]+ tokens in.*Tools +read, write/s,
  );
  expect(stdout).not.toContain(KEY);
});

test("/skills lists and shows, and /skill:name sends even one that the model is not told of", async () => {
  const skill = "---\ndescription: Ships it\ndisable-model-invocation: true\n---\nPush the button.";
  const { stdout, stderr, api } = await run(
    ["/skills", "/skills Ship", "/skill:ship to prod", "/skill:nothing at all"],
    {
      "skills/ship/SKILL.md": skill,
    },
  );
  expect(stdout).toMatch(/^ship +Ships it\n.*SKILL\.md\n\nPush the button\./ms);
  expect(questions(api)).toEqual([
    expect.stringMatching(/^<skill name="ship">.*Push the button\.\n<\/skill>$/s),
    "to prod",
  ]);
  expect(stderr).toContain("no command /skill:nothing");
});

describe("/agent", () => {
  const files = {
    "agents/otter/AGENT.md": OTTER,
    "agents/bad/AGENT.md": "---\nmax_tokens: x\n---\n",
  };

  test("lists all, the broken too, and shows one without changing to it", async () => {
    const { stdout, api } = await run(["/agent", "/agent otter", "hi"], files);
    expect(stdout).toMatch(/bad +Broken: .*\n {2}otter +Swims\n\* pickle .*You are an otter\./s);
    expect(stdout).not.toContain("sk-otter-secret");
    expect(api.system()).toContain("You are Pickle");
  });

  test("use starts afresh with another, or stays put if there is none", async () => {
    const lines = ["one", "/agent use nobody", "two", "/agent use Otter", "three"];
    const { stdout, stderr, api } = await run(lines, {
      "agents/otter/AGENT.md": "You are an otter.",
    });
    expect(stderr).toMatch(/Known agents: .*otter, pickle/);
    expect([api.said(1).length, api.said(2)]).toEqual([3, ["user: three"]]);
    expect(stdout).toContain("otter> ok");
  });
});

describe("sessions", () => {
  test("/clear starts a new one, and /resume goes back", async () => {
    const lines = [
      "one",
      "/name first",
      "/clear",
      "two",
      "/new",
      "/resume first",
      "/resume first",
      "three",
    ];
    const { api, workspace, stdout } = await run(lines);
    expect(api.said(1)).toEqual(["user: two"]);
    expect(questions(api)).toEqual(["one", "three"]);
    expect(stdout).toContain("That is this session.");
    expect(sessionFiles(workspace)).toHaveLength(2);
  });

  test("a new one is not granted what the old one was, nor told of its jobs", async () => {
    const job = [call("bash", { command: "sleep 300", background: true })];
    const api = await fakeApi(job, "ok", [call("check_background"), ...job]);
    const tty = await terminal(api);
    await tty.say("one", /^choose>$/);
    await tty.say("always");
    await tty.say("/clear");
    await tty.say("two", /^choose>$/);
    await tty.say("no");
    expect(api.results()[0].text).toBe("There are no background jobs.");
  });

  test("/tree draws the branches, labels them, and moves between them for good", async () => {
    const lines = [
      "a",
      "b",
      "/tree label 4 Plan B",
      "/tree 3",
      "c",
      "/tree",
      "/tree 99",
      "/tree plan b",
    ];
    const { api, stdout, stderr, workspace } = await run(lines);
    expect(questions(api)).toEqual(["a", "c"]);
    expect(stdout).toContain(
      "1 you: a\n2 pickle: ok\n├─ 3 you: b\n│  4 [Plan B] pickle: ok\n└─ 5 you: c\n   6 pickle: ok  ← here\n",
    );
    expect(stderr).toContain('no message "99"');

    await chat(["d"], { ...api, workspace, args: ["-c"] });
    expect(questions(api)).toEqual(["a", "b", "d"]);
  });

  test.each([
    ["/fork", ["a", "c"]],
    ["/fork 1", ["c"]],
    ["/fork 2", ["a", "c"]],
    ["/clone", ["a", "b", "c"]],
  ])("%s goes on in a copy, and leaves the original alone", async (command, asked) => {
    const { api, workspace } = await run(["a", "b", command, "c"]);
    const [original, copy] = sessionFiles(workspace)
      .map(linesIn)
      .sort((lines) => (lines[0].parentSession ? 1 : -1));
    expect(questions(api)).toEqual(asked);
    expect([original.length, copy[0].parentSession]).toEqual([5, original[0].id]);
  });

  test("/fork and /resume offer a list at a terminal, and a message comes back as a draft", async () => {
    const api = await fakeApi();
    const tty = await terminal(api);
    await tty.say("first try");
    await tty.say("/fork", /navigate/);
    await tty.say("", /^you> first try$/);
    await tty.say(" again");
    expect(questions(api)).toEqual(["first try again"]);

    await tty.say("/resume", /navigate/);
    await tty.say("\x1b[B");
    await tty.say("more");
    expect(questions(api)).toEqual(["first try", "more"]);
  });

  test("/export writes private Markdown and HTML in which text stays text, and never overwrites", async () => {
    const cwd = folder({ a: "```\n<img src=x>", "dot.png": png(1, 1) });
    const api = await fakeApi(
      [call("read", { path: "a" })],
      "<script>alert(1)</script>",
      "**Fine**",
    );
    const lines = [
      "/name <b>",
      "look @dot.png",
      "and?",
      "/export out.md",
      '/export "my out.html"',
      "/export out.md",
      "/export a.pdf",
    ];
    const { stderr } = await chat(lines, { ...api, args: ["--cwd", cwd] });
    const [markdown, html] = ["out.md", "my out.html"].map((name) =>
      readFileSync(join(cwd, name), "utf8"),
    );

    expect(markdown).toMatch(
      /^# \\<b>\n.*\n````\n```\n<img src=x>\n````\n.*```\n<script>.*\n\*\*Fine\*\*\n$/s,
    );
    expect(html).toContain("&#60;script&#62;alert(1)");
    expect(html.match(/<(b|script|img)\b.{0,40}/g)).toEqual([
      expect.stringContaining('src="data:'),
    ]);
    expect(statSync(join(cwd, "out.md")).mode & 0o777).toBe(0o600);
    expect(stderr).toMatch(/out\.md exists.*\.md or \.html/s);
  });
});

describe("the model", () => {
  const sent = (api) =>
    api.requests.map(({ model, output_config }) => `${model} ${output_config?.effort}`);

  test("can change in mid-chat, through /clear and a restart, until a flag says otherwise", async () => {
    const api = await fakeApi([thinking(), text("Hm.")]);
    const lines = [
      "a",
      "/model claude-opus-5-6:high",
      "b",
      "/thinking LOW",
      "/clear",
      "c",
      "/clear",
    ];
    const { workspace } = await chat(lines, api);
    await chat(["d"], { ...api, workspace, args: ["-c"] });
    expect(questions(api)).toEqual(["c", "d"]);
    await chat(["e"], {
      ...api,
      workspace,
      args: ["-c", "--model", "claude-haiku-5-5", "--thinking", "max"],
    });

    expect(sent(api)).toEqual([
      ...["claude-sonnet-5-6 undefined", "claude-opus-5-6 high"],
      ...["claude-opus-5-6 low", "claude-opus-5-6 low", "claude-haiku-5-5 max"],
    ]);
  });

  test("goes with a fork, from whichever branch it was chosen on", async () => {
    const { api, workspace } = await run(
      ["a", "/model claude-opus-5-6", "b", "/tree 2", "/name x"],
      {
        "config.user.yaml": "llm: {model: claude-haiku-5-5:low}",
      },
    );
    await chat(["c"], { ...api, workspace, args: ["--fork", "x"] });
    expect(sent(api)).toEqual([
      "claude-haiku-5-5 low",
      "claude-opus-5-6 low",
      "claude-opus-5-6 low",
    ]);
  });

  test("choices stored in format 1 are still in force", async () => {
    const stored = readFileSync(join(import.meta.dirname, "fixtures/session-v1-choices.jsonl"));
    const { api } = await run(["hi"], { ".history/old.jsonl": stored }, ["-c"]);
    expect(sent(api)).toEqual(["claude-opus-5-6 high"]);
  });

  test.each([
    [["--models", "claude-haiku*,claude-opus-5-6:max"], ""],
    [[], "enabled_models: [claude-haiku-5-5, claude-opus-5-6:max]"],
  ])("cycles through %j %j", async (args, config) => {
    const files = { "config.user.yaml": `llm: {thinking: Medium}\n${config}` };
    const { api } = await run(
      ["/model next", "a", "/model next", "b", "/model next", "c"],
      files,
      args,
    );
    expect(sent(api)).toEqual([
      "claude-haiku-5-5 medium",
      "claude-opus-5-6 max",
      "claude-haiku-5-5 max",
    ]);
  });

  test("may have a colon in its id, and a likely typo is pointed out", async () => {
    const { stdout, stderr } = await run([
      "/model llama3:8b",
      "/model claude-opsu-5-6",
      "/thinking hihg",
    ]);
    expect(stdout).toMatch(/now llama3:8b\.\n.*Did you mean "claude-opus-5-6"/);
    expect(stderr).toContain('Did you mean "high"?');
  });

  test("is no typo if it is an older model, and says why the practice model answers", async () => {
    const env = { ANTHROPIC_API_KEY: "sk-unused-0123456789" };
    const { stdout } = await chat(["/model opus-4.8"], { env, args: ["--practice"] });
    expect(stdout).toContain("now claude-opus-4-8. With --practice, the practice model stands in.");
  });

  test.each([
    ["claude-sonnet-5-6", "adaptive"],
    ["claude-haiku-5-5", "disabled"],
    ["claude-sonnet-4-6", undefined],
    ["claude-haiku-4-5", undefined],
  ])("%s accepts every thinking level", async (model, whenOff) => {
    const lines = Array(7).fill(["/thinking next", "hi"]).flat();
    const { api, code } = await run(lines, { "config.user.yaml": "llm: {max_tokens: 4096}" }, [
      "--model",
      model,
    ]);
    expect([code, api.requests[0].thinking?.type]).toEqual([0, whenOff]);
    expect(api.requests.slice(1).filter((request) => request.thinking)).toHaveLength(6);
  });
});

test("/reload applies edits and keeps the chat, and a broken edit changes nothing", async () => {
  const api = await fakeApi();
  const brine = piped(api);
  async function reloadWith(files) {
    const before = api.requests.length;
    put(brine.workspace, files);
    brine.stdin.write("/reload\nhi\n");
    await eventually(() => brine.stdout.match(/> ok/g)?.length).toBe(before + 1);
    return api.requests.at(-1);
  }
  await reloadWith({});
  api.script([call("read", { path: "notes.txt" })]);
  const edits = {
    "config.user.yaml":
      "llm: {model: claude-opus-5-6}\ntools: {permissions: {read: deny}}\nskills_path: moved",
    "agents/pickle/AGENT.md": "---\nllm:\n  api_key: ${NEW}\n---\nYou are edited.",
    ".env": `NEW=${KEY}`,
  };
  expect(await reloadWith(edits)).toMatchObject({ model: "claude-opus-5-6" });
  expect(api.results()[0].text).toContain("denies read");
  expect(brine.stdout).toContain("To apply skills_path, restart.");

  put(brine.workspace, { "config.user.yaml": "llm: {model: claude-haiku-5-5, max_tokens: x}" });
  brine.stdin.write("/reload\n");
  await eventually(() => brine.stderr).toContain("max_tokens must be a number");
  put(brine.workspace, { "config.user.yaml": "tools: {}", "agents/pickle/AGENT.md": "---\nopen" });
  api.script([call("read", { path: "notes.txt" })]);
  brine.stdin.end("/reload\nlast\n");
  await brine.exit;
  expect(brine.stderr).toContain("never ends");
  expect(api.results()[1].text).toContain("denies read");
  expect([api.requests.at(-1).model, questions(api)]).toEqual([
    "claude-opus-5-6",
    ["hi", "hi", "last"],
  ]);
  expect(api.system()).toContain("You are edited.");
});

test("@path attaches a file within reach, and any other @word stays a word", async () => {
  const files = { "files/a b.txt": "spaced", "files/c.txt": "plain" };
  const line = 'See @"a b.txt" and @c.txt, but not @ann, me@c.txt or @../.env';
  const { api, stderr } = await run([line], files);
  expect(questions(api)).toEqual([
    expect.stringContaining("spaced"),
    expect.stringContaining("plain"),
    line,
  ]);
  expect(stderr).toMatch(/Attached c\.txt\nNot attached: \.\.\/\.env is outside/);
});

test("a secret after a command is neither stored nor shown", async () => {
  const { workspace, stdout } = await run(["hi", `/name a ${KEY}`, `/tree label 1 ${KEY}`]);
  expect(stdout).toContain('named "a [secret]"');
  expect(readFileSync(sessionFiles(workspace)[0], "utf8")).not.toContain(KEY);
});
