import { execFileSync } from "node:child_process";
import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Pace } from "../src/base/search/pace.ts";
import { Regex } from "../src/base/search/regex.ts";
import { matchingLines } from "../src/base/search/scan.ts";
import { call } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { gitFiles, gitInit } from "./support/git-files.ts";
import { useTool, useTools } from "./support/tools.ts";

const glob = (pattern, path?) => call("glob", { pattern, path });
const grep = (pattern, input?) => call("grep", { pattern, ...input });
const ls = (path?) => call("ls", { path });
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, "hit\n"]));

/** Makes all the calls in one run. Each case is a call and the text, or the error, to expect. */
async function check(options, ...cases) {
  const { results } = await useTools(
    cases.map(([made]) => made),
    options,
  );
  expect(results).toMatchObject(cases.map(([, want]) => (want.failed ? want : gives(want))));
}
const gives = (want) => ({ failed: false, text: Array.isArray(want) ? want.join("\n") : want });
const fails = (text) => ({ failed: true, text: expect.stringContaining(text) });

describe("glob and ls", () => {
  const files = named(
    "a.ts",
    "a/b.ts",
    "a/c/d.tsx",
    "a-b.md",
    ".dot/e.ts",
    "[id]/f.js",
    ".git/g.ts",
  );

  test("give sorted paths from the working folder", async () => {
    const cwd = folder(files);
    await check(
      { cwd },
      [glob("*.ts"), [".dot/e.ts", "a.ts", "a/b.ts"]],
      [glob("./*.ts"), "a.ts"],
      [glob("a/**/*.{ts,{tsx,jsx}}"), ["a/b.ts", "a/c/d.tsx"]],
      [glob("?.ts*", "a"), ["a/b.ts", "a/c/d.tsx"]],
      [glob("a/c/"), "a/c/d.tsx"],
      [glob(`${cwd}/a/*.ts`), "a/b.ts"],
      [glob("\\[id]/[e-g].js"), "[id]/f.js"],
      [glob("[id]/*"), "No matches. To match a [ itself, write \\[."],
      [glob("*.py"), "No matches."],
      [ls(), [".dot/", "[id]/", "a-b.md", "a.ts", "a/"]],
      [ls(join(cwd, "a")), ["a/b.ts", "a/c/"]],
      [ls("a.ts"), "a.ts"],
      [ls("nowhere"), fails("no file or folder nowhere")],
      [ls(".git"), fails("belongs to git")],
      [glob("[a"), fails("never closed")],
      [glob("!*.ts"), fails("cannot exclude")],
    );
  });

  test("spell odd names so that read takes them", async () => {
    await check(
      { files: named("~/a", "b\nc") },
      [glob("*"), ['"b\\nc"', "./~/a"]],
      [call("read", { path: "./~/a" }), "hit\n"],
    );
  });

  test("--tools find means glob", async () => {
    const run = await useTool(glob("*.md"), { files, args: ["--tools", "find"] });
    expect(run.text).toBe("a-b.md");
    expect(run.api.requests[0].tools.map(({ name }) => name)).toEqual(["glob"]);
  });
});

describe("grep", () => {
  test("gives path, line and text", async () => {
    const files = { "a.ts": "one\nTwo\n\nthree", "b/c.ts": "two\n", "b/d.md": "two\n" };
    await check(
      { files },
      [grep("(?i)two"), ["a.ts:2: Two", "b/c.ts:1: two", "b/d.md:1: two"]],
      [grep("two", { include: "*.ts" }), "b/c.ts:1: two"],
      [grep("^$|\\Athree\\z", { path: "a.ts" }), ["a.ts:3: ", "a.ts:4: three"]],
      [grep("one\\sTwo"), "No matches."],
      [grep("call("), fails("not a valid regular expression: missing closing )")],
      [grep("a(?=b)"), fails("Lookahead")],
    );
  });

  test("reads text however it was saved, and names the binary files that it skips", async () => {
    const saved = SAVED.filter(([way]) => !/with CR$|blank/.test(way));
    const files = Object.fromEntries(saved.map(([, save], at) => [at, save("one\ncafé\n")]));
    await check({ files: { ...files, program: "\0\0\ncafé" } }, [
      grep("^café$"),
      [...saved.map((_, at) => `${at}:2: café`), "[Skipped, binary: program]"],
    ]);
  });

  test("cuts a long line around the match, and counts on after it", async () => {
    const side = "😀".repeat(100_000);
    await check(
      { files: { a: `${side}needle${side}\nneedle` } },
      [grep("needle"), expect.stringMatching(/^a:1: …😀+needle😀+…\na:2: needle$/u)],
      [grep("\\Qpin"), expect.stringMatching(/^No matches.\n.*huge line may be missed: a]$/)],
    );
  });

  test("finds the same lines wherever the text is cut into pieces", async () => {
    const text = fc.string({
      unit: fc.constantFrom("a", "b", " ", "bbbbbbbbb", "\n", "\r\n"),
      size: "medium",
    });
    const pattern = fc.constantFrom("^a", "a$", "\\ba\\b", "aba", "^$", "a\\s", "^ab$");
    const property = fc.asyncProperty(text, pattern, async (text, pattern) => {
      const regex = Object.assign(new Regex(pattern), { window: 12 });
      const scan = { regex, pace: new Pace(new AbortController().signal, 60), onPossibleMiss() {} };
      const found = await Array.fromAsync(matchingLines([text], scan), ({ number }) => number);
      const lines = text.match(/.*\r?\n|.+/g) ?? [];
      const matches = (line) => new RegExp(pattern).test(line.replace(/\r?\n/, ""));
      expect(found).toEqual(lines.flatMap((line, at) => (matches(line) ? [at + 1] : [])));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe(".gitignore", () => {
  test("leaves the files that git leaves", async () => {
    const rules =
      "# a\n*.log\n!keep.log\n/top\nout/\n!out/in\nsub/deep/*.md\n**/x/**/y\n\\#b\nc  \nd\\ \n[[:digit:]]\n[";
    const paths = [
      "a.log",
      "keep.log",
      "top",
      "out/in",
      "# a",
      "#b",
      "c",
      "d ",
      "d",
      "7",
      "[",
      "x/y",
    ];
    const cwd = folder({
      ...named(...paths, ...paths.map((path) => `sub/${path}`)),
      ...named("sub/deep/a.md", "sub/deep/out", "sub/deep/er/b.md", "sub/x/1a/2a/y"),
      ".gitignore": `\ufeff${rules.replaceAll("\n", "\r\n")}`,
      "sub/.gitignore": "!a.log\n/d\n",
    });
    gitInit(cwd);
    const deep = join(cwd, "sub/deep");
    await check({ cwd }, [glob("*"), gitFiles(cwd)], [glob("*", "sub"), gitFiles(cwd, "sub")]);
    await check({ cwd: deep }, [glob("*"), gitFiles(deep)]);
  });

  test("needs no repository, and gives way to a path that is named", async () => {
    const files = {
      ...named("a/b.js", "a/c.ts", "dist/d.js", "build/e.js", "inner/f.js", "inner/.git/HEAD"),
      ".gitignore": Buffer.from("\ufeff*.js\r\ndist\r\nbuild/*\r\n", "utf16le"),
    };
    const hides = "[.gitignore hides 1 path. To see one, give it as path.]";
    await check(
      { files },
      [grep("hit", { include: "*.?s" }), ["a/c.ts:1: hit", "inner/f.js:1: hit"]],
      [ls("a"), ["a/c.ts", hides]],
      [glob("*.js", "a"), ["No matches.", hides]],
      [glob("*", "dist"), "dist/d.js"],
      [ls("build"), "build/e.js"],
      [grep("hit", { path: "a/b.js" }), "a/b.js:1: hit"],
    );
  });
});

describe("reach", () => {
  test("keeps out what is private", async () => {
    const cwd = folder(named("open", "owner.md", "keys.json", ".state/a"));
    symlinkSync("owner.md", join(cwd, "link"));
    await check(
      { cwd, workspace: cwd },
      [grep("^hit"), "open:1: hit"],
      [ls(), expect.not.stringMatching(/owner|keys|state|agents|link|\.env/)],
      [glob(".state/*"), "No matches."],
      [ls(".state"), fails("private")],
    );
  });

  test("follows no link out, enters no loop and opens no pipe", async () => {
    const root = folder(named("outside/secret", "work/a"));
    const cwd = join(root, "work");
    const links = { b: "a", loop: ".", out: "../outside", peek: "../outside/secret", self: "self" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
    execFileSync("mkfifo", [join(cwd, "pipe")]);
    const skipped = [
      "[Skipped, a link that is broken or leads out of reach: out, peek, self]",
      "[Skipped, not an ordinary file: pipe]",
    ];
    await check(
      { cwd },
      [
        grep("hit"),
        ["a:1: hit", "b:1: hit", "[Linked folder, searched only as path: loop]", ...skipped],
      ],
      [ls(), ["a", "b", "loop/", ...skipped]],
      [grep("hit", { path: "pipe" }), fails("not an ordinary file")],
      [ls("out"), fails("outside")],
      [glob("*", ".."), fails("outside")],
      [glob("{.,..}/outside/*"), fails("outside")],
      [grep("hit", { include: `${root}/outside/*` }), fails("outside")],
    );
  });

  test("says what it could not read", async () => {
    // Permissions do not stop root, but a path that is too long stops everyone.
    const deep = `${"d".repeat(200)}/`.repeat(4);
    const levels = [0, 1, 2, 3, 4, 5];
    const cwd = folder(named("open", ...levels.map((level) => `${level}/${deep}a`)));
    const moves = levels.slice(1).map((level) => [`${level}`, `${level - 1}/${deep}next`]);
    for (const [from, to] of moves.toReversed()) renameSync(join(cwd, from), join(cwd, to));
    const { text } = await useTool(grep("hit"), { cwd });
    for (const [from, to] of moves) renameSync(join(cwd, to), join(cwd, from));
    expect(text).toContain("open:1: hit\n[Skipped, unreadable (ENAMETOOLONG): 0/ddd");
  });
});

describe("limits", () => {
  test("a cut result says so, and keeps its notes", async () => {
    const workspace = folder({ "config.user.yaml": "limits: {output_lines: 3, file_bytes: 999}" });
    const files = { ...named("a", "b", "c", "d/e"), "d/.gitignore": "e\n".repeat(500) };
    const cut =
      "[Cut here. There are more results than fit. Narrow the pattern, or give path or include.]";
    await check(
      { workspace, files },
      [glob("./?"), ["a", "b", "c"]],
      [
        grep("hit"),
        ["a:1: hit", "b:1: hit", "[Rules not applied, unreadable or too large: d/.gitignore]", cut],
      ],
    );
  });

  test("runaway patterns end, or are refused", async () => {
    const stars = `${"*a".repeat(40)}*b*`;
    const files = { ["a".repeat(200)]: `${"a".repeat(5000)}!`, ".gitignore": `${stars}\n` };
    await check(
      { files },
      [grep("^(a+)+$"), "No matches."],
      [glob(stars), "No matches."],
      [glob(`[${"[:alpha:]".repeat(100)}\\`), fails("never closed")],
      [glob("{a,b}".repeat(40)), fails("over 100 choices")],
      [glob("*".repeat(1001)), fails("Shorten it")],
      [grep("a{1000}".repeat(3)), fails("too large")],
    );
  });
});
