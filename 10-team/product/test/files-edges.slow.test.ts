// The rarer and longer cases of the file tools. The main paths are in files.test.ts.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaceText } from "../src/base/files/replace.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { edit, numbered, read } from "./support/shared/files.ts";
import { png, useTool, useTools } from "./support/tools.ts";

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
});

describe("edit", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const latin1 = (text) => Buffer.from(text, "latin1");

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
