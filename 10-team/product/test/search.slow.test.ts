import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TERMINAL } from "../../src/core/sender.ts";
import { findFiles } from "../src/base/search/list.ts";
import { limitSettings } from "../src/config/limits.ts";
import { Reach } from "../src/core/reach.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { gitFiles, gitInit } from "./support/git-files.ts";
import { useTool } from "./support/tools.ts";

test("any .gitignore leaves the files that git leaves", async () => {
  const folders = ["", "a/", "a/a/", "a/b/", "b/", "b/a/b/"];
  const paths = folders.flatMap((path) => ["ab", "b.c", "c", "c "].map((name) => path + name));
  const cwd = folder(Object.fromEntries(paths.map((path) => [path, ""])));
  gitInit(cwd);
  const name = fc.constantFrom(
    "a",
    "b",
    "c",
    "*",
    "**",
    "?",
    "a*",
    "*.c",
    "[a-b]",
    "[!a]*",
    "[]c]",
    "c\\ ",
    "\\c",
    "[",
  );
  const line = fc
    .tuple(
      fc.constantFrom("", "", "!", "/", "!/"),
      fc.array(name, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "", "/", " "),
    )
    .map(([before, names, after]) => before + names.join("/") + after);
  const rules = fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n"));
  const context = {
    sender: TERMINAL,
    session: { cwd },
    signal: new AbortController().signal,
    reach: new Reach(folder(), [], () => []),
    limits: limitSettings.parse({}),
  };
  const property = fc.asyncProperty(rules, rules, async (outer, inner) => {
    put(cwd, { ".gitignore": `${outer}\n!/.gitignore`, "a/.gitignore": inner });
    const text = await findFiles({ pattern: "*" }, context);
    expect(text.split("\n")).toEqual(gitFiles(cwd));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

/** Minutes of work: counting in binary gives the engine a new state at nearly every character. */
function endless() {
  const text = Array.from({ length: 300_000 }, (_, at) => at.toString(2)).join("");
  return { cwd: folder({ a: text }), slow: call("grep", { pattern: "1[01]{999}[23]" }) };
}

test("a search that runs out of time says so", async () => {
  const { cwd, slow } = endless();
  const workspace = folder({ "config.user.yaml": "limits: {search_seconds: 1}" });
  const { text, failed } = await useTool(slow, { cwd, workspace });
  expect(failed).toBe(false);
  expect(text).toMatch(/^\[Cut here. The search ran out of time after 1 second. Narrow/);
});

test("Ctrl-C stops a search", async () => {
  const { cwd, slow } = endless();
  const api = await fakeApi([slow], "Done.");
  const tty = await terminal({ args: ["--cwd", cwd], env: api.env });
  tty.press(`go${KEYS.enter}`);
  await eventually(tty.screen).toContain("→ grep");
  tty.press(KEYS.ctrlC);
  await eventually(tty.screen).toContain("The user stopped this search.");
});
