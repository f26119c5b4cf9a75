// A stand-in for `App`, for a test that starts one feature alone and plays the rest itself.
import { expect } from "vitest";
import { combine } from "../../src/engine/combine.ts";
import { createMonitor } from "../../src/engine/monitor.ts";

/** `parts` replaces or adds fields. `others` are the hooks of the features that it would run beside. */
export function standInApp(parts = {}, others = []) {
  const hooks = combine(others);
  const monitor = createMonitor(() => hooks, parts.now ?? (() => new Date()), expect.fail);
  return {
    options: { command: "server" },
    config: {},
    storage: { serverRuns: async () => true },
    terminal: { screen: {}, host: { env: { PATH: process.env.PATH } } },
    secretsOf: () => [],
    ...parts,
    engine: { hooks: () => hooks, monitor, ...parts.engine },
  };
}
