// Describes each step as a project of the root's single vitest run.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findChanges } from "./changes.ts";
import { compileCache } from "./compile-cache.ts";
import { listFiles, listSteps, type Step } from "./course.ts";
import { scratchInMemory } from "./scratch.ts";

/** It reads the step's README, so it tests something new even where the file is the same. */
const LESSON_TEST = "test/lesson.test.ts";

export const sharedSettings = {
  // Many tests wait on a process or the disk, so it takes one more worker to keep the cores busy.
  maxWorkers: availableParallelism() + 1,
  // Node runs the TypeScript itself, as it does outside tests, and so can cache what it compiles.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  // Files of one project share a worker, which saves loading the libraries again for each.
  isolate: false,
  env: { ...compileCache, ...scratchInMemory() },
  testTimeout: 20_000,
};

/** The last step runs every test. With `thorough`, the others repeat more of them. */
export function stepProjects(root: string, { thorough }: { thorough: boolean }) {
  const steps = listSteps(root);
  return steps.map((step) => {
    const config = join(step.folder, "vitest.config.ts");
    return {
      extends: existsSync(config) ? config : false,
      root: step.folder,
      test: {
        ...sharedSettings,
        name: step.name,
        dir: join(step.folder, "test"),
        exclude: step === steps.at(-1) ? [] : leftToTheLastStep(step, thorough),
      },
    };
  });
}

/** The tests that an earlier step does not run, relative to its test folder. */
function leftToTheLastStep(step: Step, thorough: boolean): string[] {
  const changed = findChanges(step, "test").map((change) => change.path);
  function runsHere(path: string): boolean {
    const [isQuick, isOwn] = [!path.endsWith(".slow.test.ts"), changed.includes(path)];
    return thorough ? isQuick || isOwn : isQuick && (isOwn || path === LESSON_TEST);
  }
  return listFiles(step.folder)
    .filter((path) => /^test\/.*\.test\.ts$/.test(path) && !runsHere(path))
    .map((path) => path.slice("test/".length));
}
