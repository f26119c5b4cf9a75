// Describes the steps as projects of the root's single vitest run.

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findChanges } from "./changes.ts";
import { listFiles, listSteps, type Step } from "./course.ts";
import { scratchInMemory } from "./scratch.ts";

/** It reads the step's README, so it tests something new even where the file is the same. */
const LESSON_TEST = "test/lesson.test.ts";

const COMPILE_CACHE = join(import.meta.dirname, "../../node_modules/.cache/compiled");

export const sharedSettings = {
  // Many tests wait on a process or the disk, so it takes one more worker to keep the cores busy.
  maxWorkers: availableParallelism() + 1,
  // Node runs the TypeScript itself, as it does outside tests, and so can cache what it compiles.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  // Files of one project share a worker, which saves loading the libraries again for each.
  isolate: false,
  env: { NODE_COMPILE_CACHE: COMPILE_CACHE, ...scratchInMemory() },
  testTimeout: 20_000,
};

/**
 * The last step runs every test. With `thorough`, the others repeat more of them. They are one
 * project because each project starts its own workers, which take seconds to load and warm up.
 */
export function stepProjects(root: string, { thorough }: { thorough: boolean }) {
  const steps = listSteps(root);
  const [earlier, last] = [steps.slice(0, -1), steps.slice(-1)];
  const project = (name: string, members: Step[], exclude: string[]) => ({
    test: {
      ...sharedSettings,
      name,
      include: members.map((step) => `${step.name}/test/**/*.test.ts`),
      exclude,
    },
  });
  const left = earlier.flatMap((step) => leftToTheLastStep(step, thorough));
  return [project("earlier-steps", earlier, left), project("last-step", last, [])];
}

/** The tests that an earlier step does not run, relative to the root. */
function leftToTheLastStep(step: Step, thorough: boolean): string[] {
  const changed = findChanges(step, "test").map((change) => change.path);
  function runsHere(path: string): boolean {
    const [isQuick, isOwn] = [!path.endsWith(".slow.test.ts"), changed.includes(path)];
    return thorough ? isQuick || isOwn : isQuick && (isOwn || path === LESSON_TEST);
  }
  return listFiles(step.folder)
    .filter((path) => /^test\/.*\.test\.ts$/.test(path) && !runsHere(path))
    .map((path) => `${step.name}/${path}`);
}
