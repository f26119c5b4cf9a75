// Runs that wait for the owner, are stopped, or lose their job.
// Needs: api
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { apiServer } from "../../api/test/http.ts";
import { cronFeature } from "./cron-feature.ts";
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

const feature = (workspace) => cronFeature(workspace, manualClock(Date.parse("2031-01-02T13:00Z")));

describe("a run is cancelled", () => {
  test("as soon as a tool deletes its job, in any process, even if the id is used again", async () => {
    const workspace = folder(hourly());
    const [server, terminal] = [await feature(workspace), await feature(workspace)];
    const old = await server.begin();
    await terminal.use("cron_remove", { id: "job" });
    await terminal.use("cron_add", { name: "job", every: "1h", prompt: "New" });
    expect([old.why(), (await server.begin()).why()]).toEqual(["The job was deleted.", undefined]);
  });

  test("when the API deletes its job", async () => {
    const { http, workspace } = await apiServer({ files: hourly() });
    const worker = await feature(workspace);
    const schedule = { job: "job", run: "1" };
    expect(worker.jobs.whyCancelled({ schedule })).toBeUndefined();
    await http("DELETE /crons/job");
    expect(worker.jobs.whyCancelled({ schedule })).toContain("deleted");
  });

  test("when its file stays away, and not while that is being saved or is broken", async () => {
    const workspace = folder(ONCE);
    const { jobs, clock, begin, use } = await feature(workspace);
    const { job, why } = await begin();
    await jobs.output({ job, text: "I have asked.", failed: false, awaitsOwner: true });
    const file = fileOf({ workspace }, "job");
    for (const _ of [1, 2]) {
      renameSync(file, `${file}~`);
      await jobs.tick();
      expect(why()).toBeUndefined();
      put(workspace, { "crons/job/CRON.md": cron("every: [") });
      clock.advance(MINUTE);
      await jobs.tick();
      expect(why()).toBeUndefined();
    }

    rmSync(join(workspace, "crons/job"), { recursive: true });
    expect((await feature(workspace)).jobs.whyCancelled(job.data.from)).toContain("deleted");
    await jobs.tick();
    clock.advance(4000);
    await jobs.tick();
    expect(why()).toContain("deleted");
    mkdirSync(join(workspace, "crons/job"));
    put(workspace, ONCE);
    expect(await use("cron_list", {})).toContain("stopped: The job was deleted.");
  });

  test("never because its one-off job has finished", async () => {
    const workspace = folder(ONCE);
    const { jobs, clock, begin } = await feature(workspace);
    const { job, why } = await begin();
    await jobs.output({ job, text: "Done.", failed: false });
    for (const _ of [1, 2]) {
      await jobs.tick();
      clock.advance(MINUTE);
    }
    expect([existsSync(fileOf({ workspace }, "job")), why()]).toEqual([false, undefined]);
  });
});

test("a run that is stopped says nothing, is not tried again, and does not pause its job", async () => {
  const { jobs, clock, inbox, begin, use } = await feature(folder(hourly()));
  for (let runs = 0; runs < 6; runs++) {
    const { job } = await begin();
    expect(await jobs.output({ job, text: "", failed: true })).toBe("");
  }
  clock.advance(10 * MINUTE);
  await jobs.tick();
  expect(await inbox.waiting()).toEqual([]);
  expect(await use("cron_list", {})).toMatch(/next: [-\d :]+\n {2}last: .*, stopped$/);
});
