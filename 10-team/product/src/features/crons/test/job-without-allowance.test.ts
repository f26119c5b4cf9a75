// A job that is due when the daily allowance is spent.

import { expect, test } from "vitest";
import { spent } from "../../../../test/support/spending.ts";
import { cron, DAY, HOUR, withJobs } from "./jobs.ts";

const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));

test("with the daily allowance spent, a job sends its words, and runs the next day", async () => {
  const run = await withJobs({
    files: {
      ...spent({ jobs: 5 }),
      "crons/tea/CRON.md": cron('at: "2031-01-02T13:00Z"', "Brew the tea."),
      "crons/pills/CRON.md": cron('at: "2031-01-02T13:00Z"\nreminder: true', "Take the pills."),
    },
  });
  await run.pass(0);
  await run.fire("tea", HOUR);
  await said(run).toMatch(/allowance.*tried again.*Brew the tea/s);
  await said(run).toContain("Take the pills.");
  expect(run.api.requests).toEqual([]);

  run.api.script("Brewed.");
  for (let hour = 0; hour < DAY / HOUR / 2; hour++) await run.pass(HOUR);
  await said(run).toContain("Brewed.");
  expect(run.fake.texts().filter((text) => text.includes("Brew the tea"))).toHaveLength(1);
});
