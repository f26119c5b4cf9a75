// Describes each step as a project of the root's single vitest run.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findChanges } from "./changes.ts";
import { compileCache } from "./compile-cache.ts";
import { listFiles, listSteps, type Step } from "./course.ts";
import { scratchInMemory } from "./scratch.ts";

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

export function stepProjects(root: string) {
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
        exclude: step === steps.at(-1) ? [] : inheritedSlowTests(step),
      },
    };
  });
}

/** The slow tests that a step has not changed, relative to its test folder. */
function inheritedSlowTests(step: Step): string[] {
  const changed = findChanges(step, "test").map((change) => change.path);
  return listFiles(step.folder)
    .filter((path) => /^test\/.*\.slow\.test\.ts$/.test(path) && !changed.includes(path))
    .map((path) => path.slice("test/".length));
}
