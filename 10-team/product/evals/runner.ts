// Lists the runs of a plan, and stops them all at the spending cap or when the model is out of reach.

import type { NamedTask } from "./find-tasks.ts";
import { type Result, type RunOptions, runTask } from "./run-task.ts";
import { type Cap, capReached, sum } from "./spending.ts";
import type { Budget } from "./watch-calls.ts";

const MOST_UNSCORED_IN_A_ROW = 3;

/** Plain data, since it is sent to vitest's worker. */
export interface Plan
  extends Cap,
    Pick<RunOptions, "subject" | "resultsFolder" | "timeoutSeconds"> {
  tasks: string[];
  repeat: number;
  /** How many runs go on at once. */
  concurrency: number;
  /** The user's own workspace and .env files. */
  origin: { workspace: string; envFiles: string[] };
}

/** A run's result, or why it was not started. */
export type Progress = { result: Result } | { stopped: string };

/** Makes a plan's runs, and reports each as it ends. */
export type RunPlan = (
  plan: Plan,
  report: (progress: Progress) => void,
  interrupt: AbortSignal,
) => Promise<void>;

export function runsOf(plan: Plan, all: NamedTask[], interrupt: AbortSignal) {
  let spent = sum([]);
  let unscoredInARow = 0;
  let gaveUp: string | undefined;
  const budget: Budget = {
    whyStopped: () => gaveUp ?? capReached(spent, plan),
    record(more) {
      spent = sum([spent, more]);
    },
  };

  async function run(task: NamedTask, number: number): Promise<Progress> {
    const stopped = interrupt.aborted ? "It was interrupted." : budget.whyStopped();
    if (stopped) return { stopped };
    const result = await runTask(task, number, { ...plan, budget, interrupt });
    unscoredInARow = result.status === "unscored" ? unscoredInARow + 1 : 0;
    if (result.lasting || unscoredInARow >= MOST_UNSCORED_IN_A_ROW) gaveUp ??= result.reason;
    return { result };
  }

  // Every task runs once before any runs twice, so that an early stop still covers them.
  const tasks = all.filter(({ name }) => plan.tasks.includes(name));
  const numbers = Array.from({ length: plan.repeat }, (_, index) => index + 1);
  return numbers.flatMap((number) =>
    tasks.map((task) => ({ title: `${task.name} ${number}`, run: () => run(task, number) })),
  );
}
