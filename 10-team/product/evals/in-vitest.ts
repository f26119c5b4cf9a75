// Has vitest run suite.ts, in a thread of this process, so that nothing outlives the command.

import { randomUUID } from "node:crypto";
import { createVitest, type Reporter } from "vitest/node";
import type { Plan, Progress, RunPlan } from "./runner.ts";

declare module "vitest" {
  interface ProvidedContext {
    plan: Plan;
    interruptChannel: string;
  }
  interface TaskMeta {
    progress?: Progress;
  }
}

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const inVitest: RunPlan = async (plan, report, interrupt) => {
  // vitest's own way to cancel would drop the runs under way, and with them what they have spent.
  const channel = new BroadcastChannel(randomUUID());
  const passOnInterrupt = () => void (interrupt.aborted && channel.postMessage("stop"));
  interrupt.addEventListener("abort", passOnInterrupt);
  const reporter: Reporter = {
    onTestModuleCollected: passOnInterrupt,
    onTestCaseResult(test) {
      const [error] = test.result().errors ?? [];
      const { progress } = test.meta();
      if (progress) report(progress);
      // Such as an assertion that a check did not await. No score can be trusted then.
      if (error) report({ stopped: `vitest failed "${test.name}": ${error.message}` });
    },
  };

  const ownListeners = SIGNALS.flatMap((name) => process.listeners(name));
  const vitest = await createVitest(
    {
      config: false,
      root: import.meta.dirname,
      include: ["suite.ts"],
      watch: false,
      cache: false,
      pool: "threads",
      // Node runs the TypeScript itself, as it does outside evals.
      experimental: { viteModuleRunner: false, nodeLoader: false },
      maxConcurrency: plan.concurrency,
      // Each run keeps to a time limit of its own.
      testTimeout: 0,
      chaiConfig: { truncateThreshold: 200 },
      provide: { plan, interruptChannel: channel.name },
      reporters: [reporter],
    },
    { envDir: false },
    // Stdout is for the report. If its reader has gone, a worker that is piped to it never ends.
    { stdout: process.stderr },
  );
  // vitest would exit at once on a signal, before the runs have stopped their commands.
  for (const name of SIGNALS) {
    const added = process.listeners(name).filter((listener) => !ownListeners.includes(listener));
    for (const listener of added) process.off(name, listener);
  }

  try {
    const { testModules, unhandledErrors } = await vitest.start();
    const [error] = [...testModules.flatMap((module) => module.errors()), ...unhandledErrors];
    if (error) report({ stopped: `An error outside any check: ${Object(error).message}` });
  } finally {
    interrupt.removeEventListener("abort", passOnInterrupt);
    channel.close();
    await vitest.close();
  }
};
