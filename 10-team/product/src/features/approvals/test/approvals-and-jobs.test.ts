// Requests for approval when their job is deleted, and approved calls under /stop.
// Needs: crons

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { isRunning } from "../../../../test/support/process.ts";
import { cron, HOUR } from "../../crons/test/jobs.ts";
import { COMMAND, scene } from "./approvals-helpers.ts";

const bash = (command) => [call("bash", { command })];
const job = { "crons/tea/CRON.md": cron("every: 1h", "Brew the tea.") };
const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));
const textIn = (run, path) => readFileSync(join(run.workspace, path), "utf8");

async function expectWithdrawn(run, reason) {
  await said(run).toMatch(new RegExp(`Withdrawn, and not run.*${reason}`));
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  expect(await run.inbox.list()).toEqual([]);
  expect(await run.ask("/approve")).toContain("No request is waiting");
  await run.pass(0);
  expect(run.runs()).toBe("");
}

describe.each([
  ["with a tool", (run) => run.use("cron_remove", { id: "tea" })],
  ["by hand", (run) => rmSync(join(run.workspace, "crons/tea"), { recursive: true })],
])("deleting a job %s", (_, remove) => {
  async function started(reply) {
    const run = await scene({ files: job });
    await run.pass(0);
    run.api.script(reply);
    run.clock.advance(HOUR);
    await until(run, () => run.api.requests.length).toBe(1);
    return run;
  }

  test("stops its running turn", async () => {
    const run = await started(heldReply());
    expect(await run.ask("/running")).toContain("A run of the job tea");
    await remove(run);
    await until(run, () => run.runsOf("tea").at(-1)?.status).toBe("stopped");
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
  });

  test("withdraws its open request", async () => {
    const run = await started([call("bash", COMMAND)]);
    await said(run).toContain("Allow bash");
    await remove(run);
    await expectWithdrawn(run, "deleted");
    expect(run.runsOf("tea").at(-1).status).toBe("stopped");
  });
});

test("/running lists an approved call, and /stop ends it", async () => {
  const run = await scene();
  await run.hold(bash("echo $$ > draft; mv draft pid; sleep 100"));
  await run.tell("/approve");
  await until(run, () => run.fake.texts().join()).toContain("Approved");
  await until(run, () => existsSync(join(run.workspace, "files/pid"))).toBe(true);
  expect(await run.ask("/running")).toMatch(/approved bash.*sleep 100/i);
  expect(await run.ask("/stop")).toMatch(/Stopped:.*approved bash/is);
  await eventually(() => isRunning(textIn(run, "files/pid").trim())).toBe(false);
  expect(await run.woken()).toContain("stopped by the user");
  await eventually(() => run.ask("/running")).toBe("Nothing is running.");
});
