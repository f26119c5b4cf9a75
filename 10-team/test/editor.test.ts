import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi, KEY, text } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";

const ctrl = (letter) => String.fromCharCode(letter.charCodeAt(0) & 0x1f);
const paste = (text) => `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`;
const { left, up } = KEYS;
const down = "\x1b[B";

async function open(files = {}, options = {}) {
  const api = await fakeApi();
  const tty = await terminal({ ...api, workspace: folder(files), ...options });
  return { ...tty, api, sent: () => api.said().at(-1).slice("user: ".length) };
}

test.each([
  ["whole characters", `a👩‍🎨é́好${left}\x7f\x7f`, "a好"],
  ["words", `one two three${ctrl("w")}\x1bbx\x1bfy`, "one xtwoy "],
  ["line ends", `bc${ctrl("a")}a${ctrl("e")}d`, "abcd"],
  ["cut and yank", `one two${ctrl("w")}${ctrl("a")}${ctrl("y")} `, "two one "],
  ["forward", `abcd${ctrl("a")}\x1b[3~${ctrl("d")}${ctrl("f")}${ctrl("k")}`, "c"],
  ["undo", `keep this${ctrl("u")}\x1f`, "keep this"],
  ["several lines", `one\x1b\rtwo\nthree${up}!${up}?${down}${down}.`, "one?\ntwo!\nthre.e"],
])("editing by %s", async (_, keys, message) => {
  const tty = await open();
  await tty.say(keys);
  expect(tty.sent()).toBe(message);
});

test("a line that was typed before the prompt appeared is entered", async () => {
  const tty = await open();
  tty.press("early\nand half");
  await eventually(() => tty.api.requests).toHaveLength(1);
});

test("a pasted block is one message, sent only at Enter, however small the screen", async () => {
  const block = Array.from({ length: 50 }, (_, at) => `\t第${at}行 /exit ${"好".repeat(20)}`).join(
    "\n",
  );
  const tty = await open({}, { columns: 40, rows: 10 });
  tty.press(`Look: ${paste(`${block}\x1b[2J\n`)}`);
  await eventually(tty.screen).toContain("第49行");
  expect(tty.api.requests).toEqual([]);

  await tty.say("Why?");
  expect(tty.sent()).toBe(`Look: ${block}\nWhy?`);
  expect((await tty.screen()).match(/第\d+行/g)).toHaveLength(50);
});

test("a paste never answers a question, and waits whole for the next prompt", async () => {
  const tty = await open();
  tty.api.script([call("bash", { command: "true" })]);
  await tty.say("go", /^choose>$/);
  await tty.say(`${paste("a\n/clear\nlast")}no`, /last$/);
  await eventually(tty.screen).toContain("pickle> ok");
  expect(tty.api.results()[0].text).toContain("said no");
  await tty.say("");
  expect(tty.sent()).toBe("a\n/clear\nlast");
});

test("no control sequence reaches the screen through a completion", async () => {
  const tty = await open({ "prompts/zz\x1b]0;x\x07.md": "Hi" });
  tty.press("/z\t");
  await eventually(tty.screen).toMatch(/you> \/zz/);
  expect(tty.raw()).not.toContain("\x1b]0;");
});

test("wide characters wrap without leaving anything behind", async () => {
  const tty = await open({}, { columns: 20 });
  tty.press(`a${"好".repeat(15)}`);
  await eventually(tty.screen).toMatch(/\nyou> a好{6}\n {5}好{7}\n {5}好{2}$/);
  tty.press("\x7f".repeat(14));
  await eventually(tty.screen).toMatch(/\n\nyou> a好$/);
});

describe("Tab", () => {
  const files = {
    "files/docs/my plan.md": "",
    "files/docs/.hidden": "",
    "agents/otter/AGENT.md": "",
  };

  test.each([
    ["/ses\t", "/session"],
    ["/EX\t", "/ex"],
    ["/skill:br\t", "/skill:brainstorming"],
    ["/agent use o\t", "/agent use otter"],
    ["/thinking x\t", "/thinking xhigh"],
    ["read @no\t", "read @notes.txt"],
    ["read @d\t\t", 'read @"docs/my plan.md"'],
    ["plain\t", "plain"],
  ])("completes %j", async (keys, line) => {
    const tty = await open(files);
    tty.press(keys);
    await eventually(async () => (await tty.screen()).match(/^you> (.*)/m)?.[1]).toBe(line);
  });

  test("shows hints, which go when the line is entered", async () => {
    const tty = await open();
    tty.press("/cl");
    await eventually(tty.screen).toMatch(/\n +\/clear +Start a new.*\n +\/clone +Go on/);
    tty.press(`${ctrl("u")}/explain `);
    await eventually(tty.lastLine).toContain("[topic]");
    await tty.say("tea");
    expect(await tty.screen()).not.toMatch(/\[topic|clone/);
  });
});

describe("history", () => {
  const stored = readFileSync(join(import.meta.dirname, "fixtures/typed-v1.jsonl"));

  test("survives a restart, privately and without secrets, and keeps the line being typed", async () => {
    const first = await open();
    await first.say("remember me");
    await first.say(`/name ${KEY}`);
    const file = join(first.workspace, ".state/typed.jsonl");
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, "utf8")).not.toContain(KEY);

    const second = await open({}, { workspace: first.workspace });
    await second.say(`${up}${up}${up}`);
    expect(second.sent()).toBe("remember me");
    await second.say(`half typed${up}${down}`);
    expect(second.sent()).toBe("half typed");
  });

  test("in format 1 opens, even after a torn line", async () => {
    const tty = await open({ ".state/typed.jsonl": `${stored}\n{"vers` });
    await tty.say(up);
    expect(tty.sent()).toBe("two\nlines 好");
  });

  test("in a newer format is left alone", async () => {
    const tty = await open({ ".state/typed.jsonl": '{"version":2}' });
    await tty.say("hi");
    expect(await tty.screen()).toContain("newer Brine");
    expect(readFileSync(join(tty.workspace, ".state/typed.jsonl"), "utf8")).toBe('{"version":2}');
  });

  test("is not kept with --no-session", async () => {
    const tty = await open({}, { args: ["--no-session"] });
    await tty.say("private");
    expect(existsSync(join(tty.workspace, ".state/typed.jsonl"))).toBe(false);
  });
});

describe("keybindings.json", () => {
  const bindings = `{
  // Café style
  "tui.editor.cursorLineStart": ["Ctrl+T", "ctrl+k"],
  "tui.editor.cursorLeft": [],
  "tui.input.newLine": "ctrl+n",
}\n`;

  test.each(SAVED)("saved %s replaces the default keys", async (_, save) => {
    const tty = await open({ "keybindings.json": save(bindings) });
    await tty.say(`c${ctrl("t")}b${ctrl("k")}a${ctrl("a")}${left}${ctrl("n")}`);
    expect(tty.sent()).toBe("a\nbc");
    expect(await tty.screen()).not.toContain("Warning");
  });

  test.each([
    ['{"app.exitt": "ctrl+q"}', 'Did you mean "app.exit"?'],
    ['{"app.exit": "hyper+q"}', '"hyper+q" for app.exit is not a key'],
    ['{"app.exit": "ctrl+,", /* b */ "app.clear": "ctrl+,"}', "given to both"],
    ['{"tui.input.submit": []}', "Enter keeps that job"],
    ['{\n"app.exit": ["ctrl+q"\n}', "keybindings.json:3: this is not valid JSON"],
  ])("that holds %j warns, and the chat still works", async (content, warning) => {
    const tty = await open({ "keybindings.json": content });
    await tty.say("hi");
    expect([await tty.screen(), tty.sent()]).toEqual([expect.stringContaining(warning), "hi"]);
  });
});

test("shortcuts change the model and the thinking, and keep what was typed", async () => {
  const tty = await open();
  tty.press(`half${ctrl("p")}\x1b[Z`);
  await eventually(tty.screen).toMatch(/Thinking is now off\.\n\nyou> half$/);
  await tty.say(" done");
  expect([tty.sent(), tty.api.requests[0].model]).toEqual(["half done", "claude-opus-5-6"]);
});

test("Ctrl-G finishes the message in another editor", async () => {
  const api = await fakeApi();
  const tty = await terminal({ env: { ...api.env, EDITOR: "echo ' edited' >>" } });
  await tty.say(`typed${ctrl("g")}`);
  expect(api.said()).toEqual(["user: typed edited"]);
});

test("Escape stops a reply", async () => {
  const tty = await open();
  tty.api.script({ content: [text("Once upon")], breakAt: "message_delta", by: "hang" });
  await tty.say("go", /Once upon/);
  tty.press("\x1b");
  await eventually(tty.screen).toMatch(/pickle> Once upon\nStopped\.\n\nyou>$/);
});

test("a terminal that cannot redraw gets the plain editor and plain text", async () => {
  const api = await fakeApi("**bold**");
  const tty = await terminal({ env: { ...api.env, TERM: "dumb" } });
  await tty.say("hi");
  expect(await tty.screen()).toContain("you> hi\npickle> **bold**");
});
