// `steps diff`: what the learner sees.

import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { findStep, listSteps } from "../steps/course.ts";
import { renderDiff } from "../steps/diff.ts";
import { createCourse } from "./support/course.ts";

function diff(course, step, options = {}) {
  const chalk = new Chalk({ level: 0 });
  return renderDiff(findStep(listSteps(course.root), step), { chalk, ...options });
}

const shownFiles = (text) => [...text.matchAll(/^=== (\S+)/gm)].map((match) => match[1]);

test("sums up every part, then shows the lesson path in the table's order", () => {
  const text = diff(createCourse(), "01");
  expect(text).toMatch(/edited +src\/app.ts +\+3 +-2\n.*\n +total +3 files +\+5 +-3\n\nExtras\n/);
  expect(text).toMatch(/Extras\n.*grep.ts.*Default workspace\n.*count.mjs/s);
  expect(shownFiles(text)).toEqual(["src/features/read/read.ts", "src/app.ts", "src/lib/old.ts"]);
  expect(text).toContain("\n+export const read = 1;\n");
  expect(text).not.toMatch(/README|package.json|test\//);
});

test("the extras of one folder are summed in a row, until --all", () => {
  const course = createCourse();
  const more = "src/features/grep/more.ts";
  const grep = /^.*\[`src\/features\/grep\/grep.ts.*$/m;
  const lesson = course.read("01-tools/README.md");
  course.write({
    [`01-tools/${more}`]: "export {};\n",
    "01-tools/README.md": lesson.replace(
      grep,
      (row) => `${row}\n${row.replaceAll("grep.ts", "more.ts")}`,
    ),
  });
  expect(diff(course, "01")).toMatch(
    /Extras\n +new +src\/features\/grep\/ +\+3 +-0\n +total +2 files/,
  );
  expect(diff(course, "01", { all: true })).toMatch(/Extras\n.*grep.ts.*\n.*more.ts/);
});

test("--all adds the extras and the default workspace", () => {
  expect(shownFiles(diff(createCourse(), "1", { all: true })).slice(3)).toEqual([
    "src/features/grep/grep.ts",
    "default_workspace/skills/count.mjs",
  ]);
});

test("a path picks a file or a folder, with or without the step in front", () => {
  const course = createCourse();
  for (const path of ["src/features/grep/grep.ts", "./01-tools/src/features/grep/"]) {
    expect(shownFiles(diff(course, "01-tools", { path }))).toEqual(["src/features/grep/grep.ts"]);
  }
  expect(diff(course, "01", { path: "src/core" })).toBe("src/core does not change in 01-tools.");
  expect(() => diff(course, "01", { path: "src/feat" })).toThrow("01-tools has no src/feat.");
});

test("everything is new in the first step, even without a lesson or a repository", () => {
  const course = createCourse();
  course.remove("00-chat/README.md");
  course.remove(".git");
  course.write({ "00-chat/src/.env": "ignored\n" });
  expect(diff(course, "0")).toMatch(/total +4 files +\+16 +-0/);
});

test("an unknown step gets the list of steps", () => {
  expect(() => diff(createCourse(), "7")).toThrow("Choose one of: 00-chat, 01-tools.");
});
