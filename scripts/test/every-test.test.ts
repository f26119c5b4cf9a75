// The root's vitest run leaves no test file out.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../steps/course.ts";
import { pathFrom } from "../steps/files.ts";
import { PROJECT_ROOT } from "./support/course.ts";

test("each test file runs once, but for the exercises' stages, which `steps check` runs", () => {
  const vitest = join(PROJECT_ROOT, "node_modules/vitest/vitest.mjs");
  const listing = execFileSync(process.execPath, [vitest, "list", "--filesOnly", "--json"], {
    cwd: PROJECT_ROOT,
    stdio: "pipe",
  });
  const run = JSON.parse(String(listing)).map(({ file }) => pathFrom(PROJECT_ROOT, file));
  const written = listFiles(PROJECT_ROOT).filter((path) => path.endsWith(".test.ts"));
  expect(run.sort()).toEqual(written.filter((path) => !path.includes("/exercise/")));
});
