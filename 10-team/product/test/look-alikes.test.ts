// Text and file names that look the same as what the model typed, and are not.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { replaceText } from "../src/base/files/replace.ts";
import { respelled } from "../src/base/files/respell.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { useTool, useTools } from "./support/tools.ts";

function edit(text, old_text, new_text, replace_all = false) {
  const found = respelled(text, { path: "f", old_text, new_text, replace_all });
  return replaceText(text, found.edit, 1e6).text;
}

test.each([
  ["Now it’s salt.", "it's salt", "it's brine", "Now it’s brine."],
  ["a “b” – c’s\u00a0d… e", 'a "b" - c\'s d... e', 'A "b" - c\'s d... E', "A “b” – c’s\u00a0d… E"],
  ["cafe\u0301 au lait", "café au", "café con", "cafe\u0301 con lait"],
  ["it's salt", "it’s salt", "it’s brine", "it's brine"],
  ["one  \r\ntwo\r\n", "one\ntwo", "1\n2", "1  \r\n2\r\n"],
  ["\ufeffit’s\u200b x", "it's", "so", "\ufeffso\u200b x"],
  ["한글 a".normalize("NFD"), "한글 a", "한글 b", "한글 b".normalize("NFD")],
  ["say(it’s)", "say(it's)", "say('x')", "say('x')"],
])(
  "edit takes the one look-alike in %j, and keeps what it does not change",
  (text, old, next, after) => {
    expect(edit(text, old, next)).toBe(after);
  },
);

test("a look-alike edit changes nothing but the word that differs", async () => {
  const pairs = [
    ["’", "'"],
    ["…", "..."],
    ["\u00a0b", " b"],
    ["e\u0301", "é"],
    ["x\u200by", "xy"],
    ["z \n", "z\n"],
    ["a", "a"],
    ["😀", "😀"],
  ];
  const part = fc.array(fc.constantFrom(...pairs), { maxLength: 8 });
  const property = fc.property(part, part, (head, tail) => {
    const spell = (form, word, end = word) =>
      `<${end}|${head.map((pair) => pair[form]).join("")}|${word}|${tail.map((pair) => pair[form]).join("")}>`;
    expect(edit(`“${spell(0, "old")}”`, spell(1, "old"), spell(1, "new"))).toBe(
      `“${spell(0, "new")}”`,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("edit names the difference that it will not guess at", () => {
  expect(() => edit("it’s it‘s", "it's", "x")).toThrow("more than once");
  expect(() => edit("it’s it‘s", "it's", "x", true)).toThrow(/U\+2019.*U\+2018/);
  expect(edit("it’s it’s", "it's", "x", true)).toBe("x x");
  expect(() => edit("if a:\n\tb()", "    b()", "c()")).toThrow("only in white space");
  expect(() => edit("\nthe password is p\u0430ss", "the password is pass", "")).toThrow(
    /line 2.*U\+0430.*U\+0061/,
  );
  expect(() => edit("wait… now", ".. now", "x")).toThrow("old_text is not in f");
});

const SHOT = "Ann’s/Shot 9.41\u202fAM.txt";
const TYPED = "Ann's/Shot 9.41 AM.txt";

test("every file tool finds the one name that looks the same", async () => {
  const cwd = folder({ [SHOT]: "it’s salt\n" });
  const api = await fakeApi(
    [
      call("read", { path: TYPED }),
      call("ls", { path: "Ann's" }),
      call("glob", { pattern: "Ann's/*41 AM*" }),
      call("grep", { pattern: "salt", path: TYPED }),
    ],
    [
      call("write", { path: TYPED, content: "it’s dill\n" }),
      call("edit", { path: TYPED, old_text: "it's dill", new_text: "it's brine" }),
    ],
  );
  const options = { ...api, workspace: folder(), args: ["--cwd", cwd] };
  await chat(["go"], options);
  for (const { text, failed } of api.results()) {
    expect({ text, failed }).toEqual({ text: expect.stringContaining("Ann’s"), failed: false });
  }
  expect(readdirSync(cwd, { recursive: true })).toEqual(["Ann’s", SHOT]);
  expect(readFileSync(join(cwd, SHOT), "utf8")).toBe("it’s brine\n");

  await chat([`see @"${TYPED}"`], { ...options, args: [...options.args, "-c"] });
  expect(api.said().join()).toContain("it’s brine");
});

test("the guards judge the file that is really used", async () => {
  const outside = folder({ "it’s": "far" });
  const cwd = folder({ ".env": "TOKEN=abc", "it’s.txt": "unread", "a‘b": "1", "a’b": "2" });
  symlinkSync(".env", join(cwd, "my–notes"));
  symlinkSync(join(outside, "it’s"), join(cwd, "far–link"));
  const { results } = await useTools(
    [
      call("read", { path: "my-notes" }),
      call("write", { path: "it's.txt", content: "new" }),
      call("read", { path: "far-link" }),
      call("read", { path: join(outside, "it's") }),
      call("read", { path: "a'b" }),
    ],
    { cwd },
  );
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining("credentials"),
    expect.stringContaining("you have not read it"),
    expect.stringContaining("There is no file far-link"),
    expect.stringContaining("it's is outside"),
    expect.stringMatching(/several names.*U\+2018.*U\+2019/),
  ]);
});

test("an exact name wins, and a model that can spell both may create the other", async () => {
  const both = await useTool(call("read", { path: "it's" }), {
    files: { "it's": "A", "it’s": "B" },
  });
  expect(both.text).toBe("A");

  const calls = [call("read", { path: "it’s" }), call("write", { path: "it's", content: "A" })];
  const { cwd } = await useTools(calls, { files: { "it’s": "B" } });
  expect(["it's", "it’s"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(["A", "B"]);
});
