// Runs that wait for the owner's approval.
// Needs: approvals
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { fileOf, hourly } from "./crons-helpers.ts";
import { cron, HOUR, MINUTE, withJobs } from "./jobs.ts";

const ONCE = { "crons/job/CRON.md": cron("at: 2031-01-02T13:00Z") };
const asking = () => [call("bash", { command: "echo ran >> ran" })];
const statuses = (run) => run.runsOf("job").map(({ status }) => status);

async function answer(run, how) {
  const [id] = run
    .runsOf("job")
    .at(-1)
    .text.match(/(?<=\()\w{6}(?=\))/);
  await run.tell(`/${how} ${id}`);
}

describe("a run that asks for approval", () => {
  test("keeps its one-off job when it is rejected, and uses it up when it is approved", async () => {
    const run = await withJobs({ files: ONCE });
    run.api.script(asking(), "It was not allowed.", asking(), "Done.");
    await run.fire("job", HOUR);
    expect(await run.ask("/crons")).toMatch(/last: .*, waiting: /);
    await answer(run, "reject");
    await run.clock.eventually(() => statuses(run)).toEqual(["waiting", "refused"]);
    await run.last().toMatch(/^It was not allowed\.\s+The job is kept.*\/crons run job$/);
    expect((await run.ask("/crons job")).match(/^Ran .*/gm)).toEqual([
      expect.stringContaining("refused: The owner rejected"),
    ]);

    await run.ask("/crons run job");
    await run.fire("job", 2000);
    await answer(run, "approve");
    await run.clock.eventually(() => statuses(run).slice(2)).toEqual(["waiting", "ok"]);
    await eventually(() => existsSync(fileOf(run, "job"))).toBe(false);
  });

  test("keeps its one-off job when nobody answers", async () => {
    const run = await withJobs({ files: ONCE });
    run.api.script(asking(), "HEARTBEAT_OK");
    await run.fire("job", HOUR);
    await run.clock.eventually(() => statuses(run), 4 * HOUR).toContain("refused");
    await run.last().toMatch(/expired.*The job is kept/s);
    expect(existsSync(fileOf(run, "job"))).toBe(true);
  });

  test("leaves no later run waiting that shared its request", async () => {
    const run = await withJobs({ files: hourly() });
    run.api.script(asking(), asking(), "Done.");
    await run.pass(MINUTE);
    for (const _ of [1, 2]) await run.fire("job", HOUR);
    await answer(run, "approve");
    await run.clock
      .eventually(() => statuses(run))
      .toEqual(["waiting", "waiting", "skipped", "ok"]);
    expect(await run.ask("/crons job")).not.toContain("waiting");
  });
});
