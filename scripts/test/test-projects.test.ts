// Which test files the root's vitest run takes from each step.

import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { stepProjects } from "../steps/test-projects.ts";
import { PROJECT_ROOT } from "./support/course.ts";
import { createRepository } from "./support/repository.ts";

function filesRun(options) {
  const repository = createRepository({
    "00-a/test/shell.slow.test.ts": "// first",
    "00-a/test/lesson.test.ts": "",
    "00-a/exercise/exercise.test.ts": "",
    "01-b/test/shell.slow.test.ts": "// first",
    "01-b/test/lesson.test.ts": "",
    "01-b/test/quick.test.ts": "",
    "01-b/exercise/exercise.test.ts": "",
    "02-c/test/shell.slow.test.ts": "// second",
    "02-c/test/quick.test.ts": "",
    "03-d/test/shell.slow.test.ts": "// second",
    "03-d/test/quick.test.ts": "",
  });
  const config = { test: { projects: stepProjects(repository.root, options) } };
  repository.write({ "vitest.config.mjs": `export default ${JSON.stringify(config)};` });

  const vitest = join(PROJECT_ROOT, "node_modules/vitest/vitest.mjs");
  const listing = execFileSync(process.execPath, [vitest, "list", "--filesOnly", "--json"], {
    cwd: repository.root,
    stdio: "pipe",
  });
  const files = JSON.parse(String(listing)).map(({ file }) => relative(repository.root, file));
  return files.sort();
}

test("the last step runs every test, and the others their lesson and their own quick ones", () => {
  expect(filesRun({ thorough: false })).toEqual([
    "00-a/test/lesson.test.ts",
    "01-b/test/lesson.test.ts",
    "01-b/test/quick.test.ts",
    "03-d/test/quick.test.ts",
    "03-d/test/shell.slow.test.ts",
  ]);
});

test("a thorough run adds every quick test, and slow ones where they are new or changed", () => {
  expect(filesRun({ thorough: true })).toEqual([
    "00-a/test/lesson.test.ts",
    "00-a/test/shell.slow.test.ts",
    "01-b/test/lesson.test.ts",
    "01-b/test/quick.test.ts",
    "02-c/test/quick.test.ts",
    "02-c/test/shell.slow.test.ts",
    "03-d/test/quick.test.ts",
    "03-d/test/shell.slow.test.ts",
  ]);
});
