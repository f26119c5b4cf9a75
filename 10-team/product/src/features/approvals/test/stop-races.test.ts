// A /stop that comes while a tick is acting on the same request.
// Needs: crons

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { tryLock } from "../../../lib/lock.ts";
import { cron, HOUR, MINUTE } from "../../crons/test/jobs.ts";
import { COMMAND, scene } from "./approvals-helpers.ts";

/** A server with these hooks. `listed` gives the one task that a /stop would find now. */
async function sceneWith(hooks, options) {
  let engine;
  addDefinition({
    start(app) {
      engine = app.engine;
      return hooks;
    },
  });
  const run = await scene(options);
  async function listed() {
    const tasks = await engine.hooks().running();
    expect(tasks).toHaveLength(1);
    return tasks[0];
  }
  return Object.assign(run, { listed });
}

/** Has `stop` called once the approval is read, which is before its call starts. */
async function approveAndStop(begin, options) {
  let task;
  const stopped = Promise.withResolvers();
  function operationEnded({ type, outcome }) {
    if (type === "approval" && outcome === "approved") stopped.resolve(task.stop());
  }
  const run = await sceneWith({ operationEnded }, options);
  await begin(run);
  task = await run.listed();
  await run.tell("/approve");
  await stopped.promise;
  await run.pass(MINUTE);
  return run;
}

test("a tick in the middle of a withdrawal wakes no session", async () => {
  const paused = Promise.withResolvers();
  let release;
  function deferredCallChanged(_session, _call, { state }) {
    if (state !== "refused" || release) return undefined;
    paused.resolve();
    return new Promise((resolve) => (release = resolve));
  }
  const run = await sceneWith({ deferredCallChanged });
  await run.hold();
  const stopped = (await run.listed()).stop();
  await paused.promise;
  await run.pass(MINUTE);
  release();
  await stopped;
  await run.pass(MINUTE);
  await run.ask("Hello");
  expect(run.api.said().join()).not.toContain("<answer-from-owner");
});

test("a call that is approved, and has not yet started, does not start", async () => {
  const run = await approveAndStop((run) => run.hold());
  await run.ask("Hello");
  expect(run.api.said().join()).not.toContain("<answer-from-owner");
  expect(run.runs()).toBe("");
});

test("nor does a job's, and its log says that the run has ended", async () => {
  const files = { "crons/job/CRON.md": cron("every: 1h") };
  async function begin(run) {
    run.api.script([call("bash", COMMAND)]);
    await run.pass(MINUTE);
    await run.fire("job", HOUR);
  }
  const run = await approveAndStop(begin, { files });
  expect(await run.woken()).toContain("cancelled. It was not run.");
  await eventually(() => run.runsOf("job")).toMatchObject([{ status: "waiting" }, {}]);
  expect(run.runs()).toBe("");
});

test("an approval that is written in the middle of a withdrawal runs nothing", async () => {
  const run = await sceneWith({});
  const { id } = await run.hold();
  const unlock = await tryLock(join(run.workspace, "approvals/.inbox/lock"));
  const stopped = (await run.listed()).stop();
  // By now the server has found the request open, and waits for the lock to cancel it.
  await run.pass(0);
  unlock();
  await run.inbox.respond(id, { decision: "approve" }, "owner");
  await stopped;
  await run.pass(MINUTE);
  expect(run.fake.texts().join()).toContain("Withdrawn, and not run.");
  expect(run.runs()).toBe("");
});

test("a withdrawal that fails half way is finished later, though the request was approved", async () => {
  let calls = 0;
  async function deferredCallChanged() {
    if (++calls === 1) throw new Error("The disk is full.");
  }
  const run = await sceneWith({ deferredCallChanged });
  const { id } = await run.hold();
  await run.inbox.respond(id, { decision: "approve" }, "owner");
  await expect((await run.listed()).stop()).rejects.toThrow("The disk is full.");
  await run.clock.eventually(() => calls).toBeGreaterThan(1);
  await eventually(() => run.ask("/running")).toBe("Nothing is running.");
  expect(run.runs()).toBe("");
});

test("a call that has started since it was listed is ended, and not said to be withdrawn", async () => {
  const run = await sceneWith({});
  await run.hold([call("bash", { command: "touch started; sleep 100" })]);
  const task = await run.listed();
  await run.tell("/approve");
  await eventually(() => existsSync(join(run.workspace, "files/started"))).toBe(true);
  await task.stop();
  expect(await run.woken()).toContain("stopped by the user");
});
