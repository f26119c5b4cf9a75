// Which test files the root's vitest run takes from each step.

import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { stepProjects } from "../steps/test-projects.ts";
import { PROJECT_ROOT } from "./support/course.ts";
import { createRepository } from "./support/repository.ts";

test("slow tests run where they are new or changed, and in the last step; exercises never", () => {
  const repository = createRepository({
    "00-a/test/shell.slow.test.ts": "// first",
    "00-a/exercise/exercise.test.ts": "",
    "01-b/vitest.config.ts": 'export default { test: { include: ["**/*.test.ts"] } };',
    "01-b/test/shell.slow.test.ts": "// first",
    "01-b/test/quick.test.ts": "",
    "01-b/exercise/exercise.test.ts": "",
    "02-c/test/shell.slow.test.ts": "// second",
    "03-d/test/shell.slow.test.ts": "// second",
  });
  const config = { test: { projects: stepProjects(repository.root) } };
  repository.write({ "vitest.config.mjs": `export default ${JSON.stringify(config)};` });

  const vitest = join(PROJECT_ROOT, "node_modules/vitest/vitest.mjs");
  const listing = execFileSync(process.execPath, [vitest, "list", "--filesOnly", "--json"], {
    cwd: repository.root,
    stdio: "pipe",
  });
  const files = JSON.parse(String(listing)).map(({ file }) => relative(repository.root, file));
  expect(files.sort()).toEqual([
    "00-a/test/shell.slow.test.ts",
    "01-b/test/quick.test.ts",
    "02-c/test/shell.slow.test.ts",
    "03-d/test/shell.slow.test.ts",
  ]);
});
