// Runs that are stopped, or lose their job.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder, put } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { cronFeature } from "./cron-feature.ts";
import { fileOf, hourly } from "./crons-helpers.ts";
import { cron, MINUTE } from "./jobs.ts";

const ONCE = { "crons/job/CRON.md": cron("at: 2031-01-02T13:00Z") };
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
    const log = readFileSync(join(workspace, ".state/crons/job.jsonl"), "utf8");
    expect(log).toContain('"status":"stopped","text":"The job was deleted."');
    expect(await use("cron_list", {})).not.toContain("last:");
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
