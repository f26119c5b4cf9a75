// The root's vitest run leaves no test file out, and its type check no step's settings.

import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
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

test("the steps have one tsconfig, so the scripts' type check can take them all at once", () => {
  const files = globSync("[0-9][0-9]-*/tsconfig.json", { cwd: PROJECT_ROOT });
  expect(new Set(files.map((file) => readFileSync(join(PROJECT_ROOT, file), "utf8"))).size).toBe(1);
});
