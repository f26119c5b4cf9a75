// A job's blank reply is not asked for again.
import { expect, test } from "vitest";
import { cron, HOUR, withJobs } from "./jobs.ts";

test("a job may end in silence", async () => {
  const run = await withJobs({ files: { "crons/a/CRON.md": cron("name: A\nevery: 1h") } });
  run.api.script([]);
  expect(await run.fire("a", HOUR)).toMatchObject({ status: "silent" });
});
