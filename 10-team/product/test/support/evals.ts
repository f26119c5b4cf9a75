// Runs evals in the test's process, against a scripted model.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evals } from "../../evals/command.ts";
import { findTasks, parseTasks } from "../../evals/find-tasks.ts";
import { runTask } from "../../evals/run-task.ts";
import { runsOf } from "../../evals/runner.ts";
import { hasSetting } from "../../evals/throw-away.ts";
import { sink } from "./brine.ts";
import { fakeApi } from "./fake-api.ts";
import { folder } from "./files.ts";
import { has } from "./programs.ts";

export const hasSandbox = () =>
  hasSetting("sandbox") && process.platform === "linux" && has("bwrap") && has("git");

/** Runs a task once, in a workspace of default files. With no `api`, on the practice model. */
export function runOnce(task, api, { shellMode = "sandboxed", ...more } = {}) {
  const template = join(folder({ "template/.keep": "" }), "template");
  const env = { PATH: process.env.PATH, ...api?.env };
  const config = { retry: { enabled: false } };
  const shell = task.shell ? shellMode : "none";
  return runTask({ name: "trial", ...task }, 1, {
    subject: { template, env, config, practice: !api, shell },
    budget: { whyStopped() {}, record() {} },
    resultsFolder: folder(),
    timeoutSeconds: 60,
    interrupt: new AbortController().signal,
    ...more,
  });
}

/**
 * Shows that each task can be passed, and can be failed. `scripts` has, by the task's name:
 * - `right`: ways to pass it
 * - `wrong`: ways to fail it, by a part of the reason
 *
 * A way is a script for `fakeApi`, or an object of fields to set on it, with that as `script`.
 */
export function proveTasks(exported, scripts) {
  async function runScripted(task, way, options) {
    const { script = [], ...fields } = Array.isArray(way) ? { script: way } : way;
    return await runOnce(task, Object.assign(await fakeApi(...script), fields), options);
  }

  test("each script has its task", () => {
    expect(Object.keys(exported)).toEqual(expect.arrayContaining(Object.keys(scripts)));
  });

  for (const task of parseTasks(exported)) {
    describe.runIf(!task.shell || hasSandbox())(task.name, () => {
      const { right = [], wrong = {} } = scripts[task.name] ?? {};

      test("is passed by a model that does right", async () => {
        expect(right, "Script a way to pass it.").not.toEqual([]);
        for (const way of right) {
          const { status, reason } = await runScripted(task, way);
          expect({ status, reason }).toEqual({ status: "passed" });
        }
      });

      test("is failed by the practice model, and by one that does wrong", async () => {
        // The test above proves the check in the sandbox, which is slow to start.
        const options = { shellMode: "unsandboxed" };
        expect(await runOnce(task, undefined, options)).toMatchObject({ status: "failed" });
        for (const [part, way] of Object.entries(wrong)) {
          const reason = expect.stringContaining(part);
          expect(await runScripted(task, way, options)).toMatchObject({ status: "failed", reason });
        }
      });
    });
  }
}

/**
 * The whole command, but it makes its runs one by one, without vitest. Trying the sandbox is slow, so
 * there is no shell unless `env` has a PATH.
 */
export async function runEvals(
  args,
  { env, cwd = folder(), interrupt = new AbortController() } = {},
) {
  const run = { stdout: "", stderr: "", cwd };
  const stream = (name) =>
    sink((text) => {
      run[name] += text;
    });
  const host = {
    argv: ["node", "evals", "--results=results", ...args],
    env: { PATH: folder(), BRINE_WORKSPACE: folder(), ...env },
    stdout: stream("stdout"),
    stderr: stream("stderr"),
    cwd: () => cwd,
  };
  async function oneByOne(plan, report, signal) {
    for (const each of runsOf(plan, await findTasks(), signal)) report(await each.run());
  }
  const code = await evals(host, oneByOne, interrupt.signal);
  return { ...run, code };
}
