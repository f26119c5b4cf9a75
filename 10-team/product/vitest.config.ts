// Brine keeps no module-level state, so test files can share a process, which is much faster.
import { defineConfig } from "vitest/config";
import { TEST_FILES, testsOfRemovedFeatures } from "./test/support/needs.ts";

export default defineConfig({
  test: {
    include: TEST_FILES,
    exclude: testsOfRemovedFeatures(),
    isolate: false,
    setupFiles: "test/support/quick-imports.ts",
    // Node runs the TypeScript itself, as it does outside tests.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
