import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaceText } from "../src/features/files/replace.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { png, useTool, useTools } from "./support/tools.ts";

const read = (content, input) =>
  useTool(call("read", { path: "a", ...input }), { files: { a: content } });
const numbered = (lines) => Array.from({ length: lines }, (_, at) => `line ${at + 1}\n`).join("");

describe("read", () => {
  test.each([
    ["one\ntwo", {}, "one\ntwo"],
    ["", {}, "(the file is empty)"],
    [Buffer.from("\ufeff你好", "utf16le"), {}, "你好"],
    [Buffer.from("café au lait", "latin1"), {}, "café au lait"],
    [
      "a\nb\nc\nd\n",
      { offset: 2, limit: 2 },
      "b\nc\n[Lines 2 to 3. For more, read again with offset 4.]",
    ],
    [numbered(50_000), { offset: 49_999 }, "line 49999\nline 50000\n"],
  ])("gives the text of file %#", async (content, input, text) => {
    expect(await read(content, input)).toMatchObject({ text, failed: false });
  });

  test("stops at 2,000 lines or 50 KiB, and says how to go on", async () => {
    expect((await read(numbered(2001))).text).toBe(
      `${numbered(2000)}[Lines 1 to 2000. For more, read again with offset 2001.]`,
    );
    expect((await read(`${"x".repeat(999)}\n`.repeat(99))).text).toContain("[Lines 1 to 51.");
    expect((await read("好".repeat(1e5))).text).toMatch(/^好{17066}\n\[Line 1 is cut here/);
  });

  test.each([
    [Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0]), {}, "is binary"],
    ["%PDF-1.7\n", {}, "is binary"],
    ["one\n", { offset: 5 }, "fewer than 5 lines"],
    ["", { path: "." }, "is a folder"],
    ["", { path: "b" }, "There is no file b"],
  ])("refuses case %#", async (content, input, message) => {
    expect(await read(content, input)).toMatchObject({
      failed: true,
      text: expect.stringContaining(message),
    });
  });

  test("refuses a named pipe instead of waiting on it", async () => {
    const cwd = folder();
    execFileSync("mkfifo", [join(cwd, "pipe")]);
    const calls = [call("read", { path: "pipe" }), call("write", { path: "pipe", content: "" })];
    const { results } = await useTools(calls, { cwd });
    for (const { text } of results) expect(text).toContain("not an ordinary file");
  });

  test("knows an image by its bytes", async () => {
    const source = { type: "base64", media_type: "image/png", data: png(9, 9).toString("base64") };
    expect((await read(png(9, 9))).content).toEqual([{ type: "image", source }]);
  });

  test.each([
    ["heavy", png(9, 9, 8 * 1024 * 1024), "over the limit"],
    ["wide", png(8001, 9), "8001 by 9 pixels"],
    ["damaged", png(9, 9).subarray(0, 10), "damaged"],
  ])("refuses an image that is too %s, and the chat goes on", async (_, image, message) => {
    const api = await fakeApi([call("read", { path: "a" })], "No luck.", "Hello.");
    const run = await chat(["look", "hi"], { ...api, args: ["--cwd", folder({ a: image })] });
    expect(api.results()[0].text).toContain(message);
    expect(run.stdout).toContain("Hello.");
  });

  test("drops an image that the API turns down, and the chat goes on", async () => {
    const api = await fakeApi([call("read", { path: "a" })], { status: 400, message: "Bad image" });
    await chat(["look", "hi"], { ...api, args: ["--cwd", folder({ a: png(9, 9) })] });
    expect(api.results()[0].text).toContain("would not take its result");
    expect(api.said().at(-1)).toBe("user: hi");
  });
});

describe("write", () => {
  test("does not take a folder's name for a file's", async () => {
    const run = await useTool(call("write", { path: "new/", content: "" }));
    expect([run.failed, readdirSync(run.cwd)]).toEqual([true, []]);
  });

  test("makes folders, keeps a file's mode and a link to it, and leaves no draft", async () => {
    const cwd = folder({ "run.sh": "old" });
    chmodSync(join(cwd, "run.sh"), 0o750);
    symlinkSync("run.sh", join(cwd, "link"));
    const writes = ["new/deep/a.txt", "link"].map((path) => call("write", { path, content: "é" }));
    const { text } = await useTools(writes, { cwd });

    expect(text).toBe("Wrote 2 bytes to new/deep/a.txt.");
    expect(readFileSync(join(cwd, "run.sh"), "utf8")).toBe("é");
    expect(statSync(join(cwd, "run.sh")).mode & 0o777).toBe(0o750);
    expect(lstatSync(join(cwd, "link")).isSymbolicLink()).toBe(true);
    expect(readdirSync(cwd)).toEqual(["link", "new", "run.sh"]);
  });
});

describe("edit", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const latin1 = (text) => Buffer.from(text, "latin1");
  async function edit(content, old_text, new_text, replace_all) {
    const input = { path: "a", old_text, new_text, replace_all };
    const run = await useTool(call("edit", input), { files: { a: content } });
    return { ...run, bytes: readFileSync(join(run.cwd, "a")) };
  }

  test.each([
    ["CRLF", "a\r\nb\r\nc", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\nc"],
    ["mixed line ends", "a\nb\r\nc\nd", "a\nb\nc\nd", "a\nb\nC\nd", "a\nb\r\nC\nd"],
    ["a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["a BOM", "\ufeffa b", "a", "é", "\ufeffé b"],
    ["UTF-16", utf16("a\r\n好"), "a\n好", "b\n好😀", utf16("b\r\n好😀")],
    ["big-endian UTF-16", utf16("a b").swap16(), "b", "好", utf16("a 好").swap16()],
    ["Latin-1", latin1("café au lait"), "café au", "café sans", latin1("café sans lait")],
    ["dollar signs", "price", "price", "$& $1 $$", "$& $1 $$"],
  ])("changes nothing else in a file with %s", async (_, content, old, wanted, expected) => {
    expect((await edit(content, old, wanted)).bytes).toEqual(Buffer.from(expected));
  });

  test("replaces every match only when told to", async () => {
    const run = await edit("a-a\r\na", "a", "bb", true);
    expect([String(run.bytes), run.text]).toEqual(["bb-bb\r\nbb", "Replaced 3 passages in a."]);
  });

  test.each([
    ["a a", "a", "b", "more than once"],
    ["aaa", "aa", "b", "more than once"],
    ["a", "A", "b", "is not in a"],
    ["a", "a", "a", "are the same"],
    ["a", "", "b", "old_text"],
    [latin1("café a"), " a", " 好", "not in UTF-8"],
    [Buffer.from([97, 98, 0, 0, 1]), "a", "b", "not text"],
  ])("refuses case %#, and changes nothing", async (content, old, wanted, message) => {
    const run = await edit(content, old, wanted);
    expect(run).toMatchObject({ failed: true, bytes: Buffer.from(content) });
    expect(run.text).toContain(message);
  });

  test("agrees with a plain replacement, whichever line ends the file has", async () => {
    const text = (minLength) =>
      fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀"), minLength, maxLength: 5 });
    const property = fc.property(
      text(0),
      text(1),
      text(0),
      text(0),
      (before, old, after, wanted) => {
        fc.pre(old !== wanted);
        const file = `\n${before}${old}${after}`;
        const edit = { path: "a", old_text: old, new_text: wanted, replace_all: true };
        for (const end of ["\n", "\r\n"]) {
          const { text } = replaceText(file.replaceAll("\n", end), edit, 1000);
          expect(text).toBe(file.replaceAll(old, wanted).replaceAll("\n", end));
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("the file tools' reach", () => {
  const everyTool = (path) => [
    call("read", { path }),
    call("write", { path, content: "changed" }),
    call("edit", { path, old_text: "kept", new_text: "changed" }),
  ];

  test("ends at the working folder, links resolved", async () => {
    const root = folder({ "work/a": "", "work-too/b": "kept" });
    const cwd = join(root, "work");
    symlinkSync("../work-too/b", join(cwd, "to-file"));
    symlinkSync("../work-too", join(cwd, "to-folder"));
    symlinkSync("../work-too/new", join(cwd, "dangling"));
    const paths = [
      "../work-too/b",
      join(root, "work-too/b"),
      "to-file",
      "to-folder/new/c",
      "dangling",
    ];
    const { results } = await useTools(paths.flatMap(everyTool), { cwd });

    expect(results).toHaveLength(15);
    for (const { text } of results) expect(text).toContain("outside the working folder");
    expect(readdirSync(join(root, "work-too"))).toEqual(["b"]);
  });

  test("leaves out the workspace's private files, even inside the working folder", async () => {
    const cwd = folder({ "ws/.env": "A=kept", "ws/notes": "kept", "real.yaml": "# kept" });
    symlinkSync("../real.yaml", join(cwd, "ws/config.user.yaml"));
    symlinkSync("ws/.env", join(cwd, "alias"));
    const paths = [
      "ws/.env",
      "ws/.ENV",
      "alias",
      "real.yaml",
      "ws/keys.json",
      "ws/agents/new/AGENT.md",
    ];
    const calls = ["ws/notes", ...paths].flatMap(everyTool);
    const { results } = await useTools(calls, { cwd, workspace: join(cwd, "ws") });

    expect(results[0].text).toBe("kept");
    expect(results).toHaveLength(21);
    for (const { text } of results.slice(3)) expect(text).toContain("is private");
  });

  test("leaves out an agent that is kept in the working folder, behind a link", async () => {
    const cwd = folder({ "dotfiles/pickle/AGENT.md": "kept" });
    const workspace = folder({ "agents/.keep": "" });
    symlinkSync(join(cwd, "dotfiles/pickle"), join(workspace, "agents/pickle"));
    const { results } = await useTools(everyTool("dotfiles/pickle/AGENT.md"), { cwd, workspace });
    expect(results.map(({ text }) => text.includes("is private"))).toEqual([true, true, true]);
  });

  test("knows git's folder under any name", async () => {
    const files = { "bare/HEAD": "", "bare/objects/a": "", "bare/refs/a": "" };
    const run = await useTool(call("write", { path: "bare/hooks/pre-commit", content: "" }), {
      files,
    });
    expect(run.text).toContain("belongs to git");
  });

  test("reads git's own files, but does not write them", async () => {
    const { results } = await useTools(everyTool(".git/config"), {
      files: { ".git/config": "kept" },
    });
    expect(results.map(({ failed }) => failed)).toEqual([false, true, true]);
  });

  test("is files/ in the workspace, unless --cwd names a folder that exists", async () => {
    const workspace = folder();
    put(workspace, { "files/a": "inside" });
    expect((await chat(['call read {"path":"a"}'], { workspace })).stdout).toContain("inside");
    const missing = await chat([], { args: ["--cwd", "nowhere"] });
    expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining("no folder") });
  });
});
