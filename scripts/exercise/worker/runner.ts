// Vitest's runner, made to run only the planned stages and to end a trial at its first failure.

import { inspect } from "node:util";
import { type RunnerTask, type RunnerTestCase, type RunnerTestSuite, TestRunner } from "vitest";
import { write } from "./journal.ts";
import { probe } from "./probe.ts";
import { begin, fail, failedTrials, plan } from "./progress.ts";

const places = new Map<RunnerTask, { trial: number; test: number; due: string[] }>();

export default class StageRunner extends TestRunner {
  /** Notes where each test belongs, and skips those of the stages that are not planned. */
  override async onBeforeRunSuite(suite: RunnerTestSuite) {
    if (suite === suite.file) suite.tasks.forEach(select);
    await super.onBeforeRunSuite(suite);
  }

  override async onBeforeRunTask(test: RunnerTestCase) {
    const place = places.get(test);
    if (!place || failedTrials.has(place.trial)) test.mode = "skip";
    else begin({ trial: place.trial, test: place.test });
    await super.onBeforeRunTask(test);
  }

  /** A test fails at once if it reaches an empty function, or the program throws in the background. */
  async runTask(test: RunnerTestCase) {
    const { trial, due = [] } = places.get(test) ?? {};
    const { promise: interrupted, reject } = Promise.withResolvers<never>();
    const onEmpty = (error: Error) => {
      if (isFrom(trial, error) && due.some((it) => error.message.endsWith(`: ${it}`)))
        reject(error);
    };
    const onStray = (error: unknown) => isFrom(trial, error) && reject(error);
    probe.on("not written", onEmpty);
    process.on("uncaughtException", onStray).on("unhandledRejection", onStray);
    try {
      await Promise.race([interrupted, TestRunner.getTestFn(test)()]);
      // Node reports an unhandled rejection only once the promises have run.
      await Promise.race([interrupted, new Promise((resolve) => nextTurn(resolve))]);
    } finally {
      probe.off("not written", onEmpty);
      process.off("uncaughtException", onStray).off("unhandledRejection", onStray);
    }
  }

  override onAfterRunTask(test: RunnerTestCase) {
    super.onAfterRunTask(test);
    const place = places.get(test);
    const [error] = test.result?.errors ?? [];
    if (error) fail(error);
    else if (place && test.result?.state === "pass") {
      write(plan.journal, { trial: place.trial, test: place.test, type: "pass" });
    }
  }

  override onAfterRunFiles() {
    write(plan.journal, { trial: 0, type: "done" });
    // Whatever the learner's code left running must not keep the worker alive.
    process.kill(process.pid, "SIGKILL");
  }
}

/** Taken now, because a test may fake the timers. */
const nextTurn = setImmediate;

function select(suite: RunnerTask, trial: number): void {
  const tests = childrenOf(suite).flatMap((stage) =>
    testsIn(stage).map((task) => ({ task, stage: stage.name })),
  );
  const names = tests.map(({ task, stage }) => ({ stage, name: task.name }));
  write(plan.journal, { trial, type: "tests", tests: names });
  for (const [test, { task, stage }] of tests.entries()) {
    const planned = plan.trials[trial]?.stages.find(({ title }) => title === stage);
    if (planned) places.set(task, { trial, test, due: planned.due });
    else task.mode = "skip";
  }
}

const childrenOf = (task: RunnerTask) => (task.type === "suite" ? task.tasks : []);

function testsIn(task: RunnerTask): RunnerTask[] {
  return task.type === "test" ? [task] : childrenOf(task).flatMap(testsIn);
}

/** An earlier trial's failed test may still be running, and what it throws is not this one's fault. */
function isFrom(trial: number | undefined, error: unknown): boolean {
  const named = /\/trial-(\d+)\//.exec(inspect(error))?.[1];
  return named === undefined ? plan.trials.length === 1 : Number(named) === trial;
}
