// Runs the tests of every step, and of the scripts, as one vitest run.

import { defineConfig } from "vitest/config";
import { sharedSettings, stepProjects } from "./scripts/steps/test-projects.ts";

const scripts = {
  test: { ...sharedSettings, name: "scripts", include: ["scripts/test/**/*.test.ts"] },
};

const thorough = process.env.BRINE_THOROUGH === "1";

export default defineConfig({
  test: { projects: [...stepProjects(import.meta.dirname, { thorough }), scripts] },
});
