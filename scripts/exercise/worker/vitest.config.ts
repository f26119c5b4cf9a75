import { join } from "node:path";
import { readPlan } from "./journal.ts";

export default {
  test: {
    include: ["collect.ts"],
    runner: join(import.meta.dirname, "runner.ts"),
    // Node runs the TypeScript itself, as it does in a chat.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ["--single-threaded-gc", "--max-opt=2"],
    testTimeout: 3 * readPlan().limitMs,
    chaiConfig: { truncateThreshold: 80 },
    disableConsoleIntercept: true,
    cache: false,
    reporters: [{}],
  },
};
