// `steps check` passes a sound course and names each fault put into one.

import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../steps/check/check.ts";
import { createCourse } from "./support/course.ts";

const LESSON = "01-tools/README.md";
const PACKAGE = "01-tools/package.json";
const APP = "01-tools/src/app.ts";
const KERNEL = "01-tools/src/core/loop.ts";
const READ = "01-tools/product/src/features/read/read.ts";
const WIDEN = "01-tools/product/src/core/widen.ts";
const TEST = "01-tools/test/loop.test.ts";
const EXERCISE = "01-tools/exercise/exercise.ts";
const STAGES = "01-tools/exercise/stages.test.ts";

const fault = (file, cause) =>
  expect.objectContaining({ file, cause: expect.stringContaining(cause), fix: expect.any(String) });

test("a sound course has no faults, and is left as it was", async () => {
  const course = createCourse();
  course.commit();
  expect(await check(course.root, { quick: true })).toEqual([]);
  expect(course.git("status", "--short")).toBe("");
});

describe("one edit, one fault", () => {
  // Each case: the fault's cause, the file, the text to replace and its replacement.
  test.each([
    ["headings are", LESSON, "## Try it", "## Run it"],
    ["words of prose", LESSON, "word ".repeat(200), ""],
    ["words of prose", LESSON, "word", "word ".repeat(600)],
    ["needs exactly 3", LESSON, /<details>.*?<\/details>/s, ""],
    ["needs exactly 3", LESSON, "</summary>\n\n", "</summary>\n"],
    ["has no function named loop", KERNEL, "function loop", "function turn", EXERCISE],
    ["finds no place to edit", EXERCISE, '["turns - 1"', '["turns - 2"'],
    ["has 2 stages", EXERCISE, /{ title: "Wire it".*/, ""],
    ["needs 2 mistakes", EXERCISE, /mistakes: .*/, ""],
    ["only extends earlier functions", EXERCISE, /mistakes: .*below.*/, ""],
    ["outside the step", EXERCISE, /$/, '() => import("../../scripts/exercise/main.ts");'],
    ["outside the step", APP, /^/, 'import type { A } from "../../scripts/exercise/format.ts";'],
    ["outside the step", PACKAGE, "src/main.ts", "../scripts/exercise/main.ts"],
    ["program imports demo.ts", APP, /^/, 'import type { A } from "../demo.ts";'],
    ["0 mermaid blocks", LESSON, "```mermaid", "```text"],
    ["has 2 excerpts", LESSON, "```ts\napp();\n```", ""],
    ["at its line 3:\nreturn later;", LESSON, "return next;", "return later;"],
    ["at its line 2:\nreturn next;", LESSON, "\n\nreturn next;", "\nreturn next;"],
    ["at its line 3:\n  return next;", LESSON, "return next;", "  return next;"],
    ["at its line 5", LESSON, "return 0;", "// …\nif (turns > 0) {"],
    ["which file it comes from", LESSON, "```text", "```ts"],
    ["which file it comes from", LESSON, "## Exercise", "## Exercise\n- A\n  ```ts\n  b\n  ```"],
    ["has 9 excerpts", LESSON, /\[`src\/main.*?;\n```\n/s, "$&\n".repeat(7)],
    ['"In the product" has no table', LESSON, "|---|---|", ""],
    ["a table of 2 rows", LESSON, /\| C .*\n/, ""],
    ["a table of 7 rows", LESSON, /\| C .*\n/, "$&".repeat(5)],
    ["no link into the product", LESSON, "product/src/main.ts", "src/main.ts"],
    ["src/read.ts is new in this step", LESSON, "(src/read.ts)", "(src)"],
    ["has no #the-ideal", LESSON, "#the-idea", "#the-ideal"],
    ["has no #run-it-again-2", LESSON, "again-1", "again-2"],
    ["has no #L30", "README.md", "#L3", "#L30"],
    ["docs/gone.md does not exist", "docs/manual.md", /$/, "\n[Gone](gone.md)"],
    ["docs/gone.png does not exist", "docs/manual.md", /$/, '\n<img src="gone.png">'],
    ["outside the step", TEST, /^/, 'import "../../00-chat/src/app.ts";'],
    ["outside the step", APP, /$/, 'await import("../../shared.ts");'],
    ["outside the step", APP, /$/, 'new URL("../..", import.meta.url);'],
    ["outside the step", APP, /$/, 'join(import.meta.dirname, "..", "..");'],
    ["outside the step", "01-tools/tsconfig.json", "{", '{ "extends": "../tsconfig.json",'],
    ["outside the step", PACKAGE, "5.1.2", "workspace:*"],
    ["outside the step", PACKAGE, "5.1.2", "catalog:"],
    ["outside the step", PACKAGE, "5.1.2", "file:../vitest"],
    ["outside the step", PACKAGE, "5.1.2", "link:../vitest"],
    ["not exact", PACKAGE, "5.1.2", "^5.1.2"],
    ["5.1.2 in 00-chat/package.json", PACKAGE, "5.1.2", "5.1.3"],
    ["24.18.1 in package.json", PACKAGE, "24.18.1", "24.18.2"],
    ["not a valid package.json", PACKAGE, "{", ""],
    ["cannot be parsed", APP, /$/, "("],
    ["against the direction", READ, /^/, 'import type { App } from "../../app.ts";'],
    ["against the direction", READ, /^/, 'import "../../../test/app.test.ts";'],
    ["against the direction", WIDEN, /$/, 'declare module "../app.ts" {}'],
    ["kernel imports src/read.ts", KERNEL, /$/, 'import type { A } from "../read.ts";'],
    ["kernel imports a value from zod", KERNEL, /$/, 'import { type A } from "zod";'],
    ["kernel imports node:fs", KERNEL, /$/, 'import type { Stats } from "node:fs";'],
    ["kernel imports fs", KERNEL, /$/, 'process.getBuiltinModule("fs");'],
    ["program imports test/", APP, /^/, 'import "../test/loop.test.ts";'],
    ["program imports bin/", APP, /^/, 'import "../bin/brine.js";'],
    ["program imports product/", APP, /^/, 'import type { A } from "../product/src/app.ts";'],
    ["product imports src/read.ts", WIDEN, "core/loop.ts", "read.ts"],
    ["product imports test/", "01-tools/product/test/app.test.ts", "bin/brine.js", "test/a.ts"],
    ["only bin/ may import", TEST, /^/, 'import "../product/test/app.test.ts";'],
    ["ties the file to features/grep", READ, /^/, 'import type { A } from "../grep/grep.ts";'],
    ["ties the file to features/read", WIDEN, /$/, 'await import("../features/read/read.ts");'],
    ["against the direction", WIDEN, /$/, 'await import("../terminal/repl.ts");'],
  ])("%j in %s (case %$)", async (cause, file, before, after, blamed = file) => {
    const course = createCourse();
    course.edit(file, before, after);
    expect(await check(course.root, { quick: true })).toEqual([fault(blamed, cause)]);
  });
});

test("the kernel may import itself, and a library's types", async () => {
  const course = createCourse();
  course.edit(KERNEL, /$/, 'import type { A } from "zod";\nimport "./loop.ts";\n');
  expect(await check(course.root, { quick: true })).toEqual([]);
});

test("the exercise and the demo may use the course's scripts, and their types", async () => {
  const course = createCourse();
  const script = (name) => `"${name}": "node ../scripts/${name}/main.ts",`;
  course.edit(PACKAGE, '"chat":', `${script("exercise")} ${script("demo")} "chat":`);
  course.edit(EXERCISE, /^/, 'import type { A } from "../../scripts/exercise/format.ts";');
  course.write({ "01-tools/demo.ts": 'import type { A } from "../scripts/demo/script.ts";' });
  expect(await check(course.root, { quick: true })).toEqual([]);
});

test("browser code may import its own files and the console's, and only types from elsewhere", async () => {
  const course = createCourse();
  const view = "01-tools/product/src/features/jars/console/views/jars.ts";
  const allowed = `import { h } from "brine/console";
    import { row } from "../row.ts";
    import type { Jar } from "../../shapes.ts";`;
  course.write({ [view]: allowed });
  expect(await check(course.root, { quick: true })).toEqual([]);
  course.write({ [view]: 'import { type Jar } from "../../shapes.ts"; import * as z from "zod";' });
  expect(await check(course.root, { quick: true })).toEqual([
    fault(view, "cannot load ../../shapes.ts"),
    fault(view, "cannot load zod"),
  ]);
});

describe("budgets", () => {
  const lines = (count) => Array.from({ length: count }, (_, line) => `// ${line}\n`).join("");
  /** The steps of the sound course add 16 lines and 3. */
  function adding(first, second) {
    const course = createCourse();
    course.edit("00-chat/src/old.ts", /$/, lines(first - 16));
    course.edit("01-tools/src/read.ts", /$/, lines(second - 3));
    return course.root;
  }

  test("a step may add as many lines as its budget, whatever it removes, and no more", async () => {
    expect(await check(adding(100, 450), { quick: true })).toEqual([]);
    expect(await check(adding(301, 10), { quick: true })).toEqual([
      fault("00-chat/src", "adds 301 lines, and its budget is 300"),
    ]);
    expect(await check(adding(100, 451), { quick: true })).toEqual([
      fault("01-tools/src", "adds 451 lines, and its budget is 450"),
    ]);
  });

  test("the median step adds under 300, which is not asked of one step alone", async () => {
    const root = adding(200, 400);
    expect(await check(root, { quick: true })).toEqual([fault(".", "median step adds 300 lines")]);
    expect(await check(root, { quick: true, step: "01" })).toEqual([]);
  });
});

test("all faults are reported together, or only those of one step", async () => {
  const course = createCourse();
  course.remove(LESSON);
  course.remove(TEST);
  course.write({ "01-tools/product/src/stray.ts": "", "01-tools/src/core/widen.ts": "" });
  symlinkSync("package.json", course.path("01-tools/link.json"));
  expect(await check(course.root, { quick: true })).toEqual([
    fault(LESSON, "no lesson"),
    fault("01-tools/link.json", "symbolic link"),
    fault(WIDEN, "The kernel has a file of this name"),
    fault("01-tools/product/src/stray.ts", "no layer"),
    fault(TEST, "00-chat has this test file"),
  ]);
  expect(await check(course.root, { quick: true, step: "00" })).toEqual([]);
});

test("the full check also finds unused files, exports and dependencies, and a weak exercise", async () => {
  const course = createCourse();
  course.write({ "01-tools/test/support/idle.ts": "export const idle = 1;\n" });
  course.edit(READ, /$/, "export const spare = 2;\n");
  course.edit(KERNEL, /$/, "export const forProduct = 1;\nexport const forNobody = 1;\n");
  course.edit(
    "01-tools/product/src/app.ts",
    /{ loop }(.*)\(read/s,
    "{ loop, forProduct }$1(forProduct + read",
  );
  course.edit(PACKAGE, '"vitest":', '"chalk": "6.0.1", "vitest":');
  course.edit(STAGES, "toBe(2)", "toBeDefined()");
  const faults = await check(course.root, { step: "01" });
  expect(faults).toHaveLength(5);
  expect(faults).toContainEqual(fault(KERNEL, "Unused export: forNobody"));
  expect(faults).toContainEqual(fault("01-tools/test/support/idle.ts", "Unused file"));
  expect(faults).toContainEqual(fault(READ, "Unused export: spare"));
  expect(faults).toContainEqual(fault(PACKAGE, "Unused dependency: chalk"));
  expect(faults).toContainEqual(fault(STAGES, '"counts up" passes stage 1'));
});
