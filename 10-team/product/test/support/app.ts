// A stand-in for `App`, for a test that starts one feature alone and plays the rest itself.
import { combine } from "../../src/engine/combine.ts";

/** `parts` replaces or adds fields. `others` are the hooks of the features that it would run beside. */
export function standInApp(parts = {}, others = []) {
  const hooks = combine(others);
  return {
    options: { command: "server" },
    config: {},
    storage: { serverRuns: async () => true },
    terminal: { screen: {}, host: { env: { PATH: process.env.PATH } } },
    secretsOf: () => [],
    ...parts,
    engine: { hooks: () => hooks, ...parts.engine },
  };
}
