// The rarer and longer cases of the line editor. The main paths are in editor.test.ts.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { loadBindings } from "../src/terminal/editor/keybindings.ts";
import { eventually, terminal } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { ctrl, down, left, open, paste, up } from "./support/shared/editor.ts";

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
  test("in a newer format is left alone", async () => {
    const tty = await open({ ".state/typed.jsonl": '{"version":2}' });
    await tty.say("hi");
    expect(await tty.screen()).toContain(`newer ${NAME}`);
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

  test.each(SAVED)("saved %s is read", (_, save) => {
    const actionOf = loadBindings(folder({ "keybindings.json": save(bindings) }), expect.fail);
    const keys = [{ name: "t", ctrl: true }, { name: "left" }, { name: "n", ctrl: true }];
    expect(keys.map(actionOf)).toEqual([
      "tui.editor.cursorLineStart",
      undefined,
      "tui.input.newLine",
    ]);
  });

  test("replaces the default keys", async () => {
    const tty = await open({ "keybindings.json": bindings });
    await tty.say(`c${ctrl("t")}b${ctrl("k")}a${ctrl("a")}${left}${ctrl("n")}`);
    expect(tty.sent()).toBe("a\nbc");
    expect(await tty.screen()).not.toContain("Warning");
  });

  test.each([
    ['{"app.exitt": "ctrl+q"}', 'Did you mean "app.exit"?'],
    ['{"app.exit": "hyper+q"}', '"hyper+q" for app.exit is not a key'],
    ['{"app.exit": "ctrl+,", /* b */ "app.clear": "ctrl+,"}', "given to both"],
    ['{"tui.input.submit": []}', "so Enter is used"],
    ['{\n"app.exit": ["ctrl+q"\n}', "keybindings.json:3: this is not valid JSON"],
  ])("that holds %j warns, and the chat still works", async (content, warning) => {
    const tty = await open({ "keybindings.json": content });
    await tty.say("hi");
    expect([await tty.screen(), tty.sent()]).toEqual([expect.stringContaining(warning), "hi"]);
  });
});

test("a terminal that cannot redraw gets the plain editor and plain text", async () => {
  const api = await fakeApi("**bold**");
  const tty = await terminal({ env: { ...api.env, TERM: "dumb" } });
  await tty.say("hi");
  expect(await tty.screen()).toContain("you> hi\npickle> **bold**");
});
