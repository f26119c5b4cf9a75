// Brine keeps no module-level state, so test files can share a process, which is much faster.
import { defineConfig } from "vitest/config";

export default defineConfig({ test: { isolate: false, testTimeout: 20_000 } });
