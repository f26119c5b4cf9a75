import { expect, test } from "vitest";
import { cron, DAY, HOUR, withJobs } from "../test/support/jobs.ts";

test("a job with until runs up to that time, and never after it", async () => {
  const files = { "crons/job/CRON.md": cron("every: 1h\nuntil: 2031-01-02T14:00:00Z") };
  const run = await withJobs({ files });
  await run.fire("job", HOUR);
  await run.fire("job", HOUR);
  await run.pass(DAY);
  await run.stop();
  expect(run.api.requests).toHaveLength(2);
});
