// Runs every test of the steps, the product, the scripts and the site as one vitest run.

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { TEST_FILES, testsOfRemovedFeatures } from "./10-team/product/test/support/needs.ts";
import { scratchInMemory } from "./scripts/scratch.ts";

const COMPILE_CACHE = join(import.meta.dirname, "node_modules/.cache/compiled");

const settings = {
  // Many tests wait on a process or the disk, so it takes one more worker to keep the cores busy.
  maxWorkers: availableParallelism() + 1,
  // Node runs the TypeScript itself, as it does outside tests, and so can cache what it compiles.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  // Files of one project share a worker, which saves loading the libraries again for each.
  isolate: false,
  // With every core busy, V8's helper threads only add work, and little test code runs for long
  // enough to repay its top optimiser.
  execArgv: ["--single-threaded-gc", "--max-opt=2"],
  env: { NODE_COMPILE_CACHE: COMPILE_CACHE, ...scratchInMemory() },
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

function project(
  name: string,
  include: string[],
  exclude: string[] = [],
  setupFiles: string[] = [],
) {
  return { test: { ...settings, name, include, exclude, setupFiles } };
}

/** The site's one file is the longest, so it starts first. The steps' short ones fill the end. */
class SiteFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ project }: TestSpecification) => (project.name === "site" ? 0 : 1);
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: SiteFirst },
    projects: [
      // The steps are one project, because each project starts and warms up workers of its own.
      project("steps", ["[0-9][0-9]-*/test/**/*.test.ts"]),
      project(
        "product",
        TEST_FILES.map((files) => `10-team/product/${files}`),
        testsOfRemovedFeatures(),
        ["10-team/product/test/support/quick-imports.ts"],
      ),
      project("scripts", ["scripts/test/**/*.test.ts"]),
      project("site", ["site/test/**/*.test.ts"]),
    ],
  },
});
