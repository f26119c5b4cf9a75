// The system clock is wrong for a while. Timers are not affected by that, and go on as before.
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply, OWNER } from "../../../../test/support/chats.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { lastDue, timingOf } from "../timing.ts";
import { beat, fileOf } from "./crons-helpers.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./jobs.ts";

const YEAR = 365 * DAY;
const reminder = (id, keys) => ({
  [`crons/${id}/CRON.md`]: cron(`${keys}\ntimezone: UTC\nreminder: true`, `Job ${id}`),
});
const FILES = {
  ...reminder("daily", "schedule: 0 9 * * *"),
  ...reminder("every", "every: 1d\nsince: 2031-01-02T09:00:00Z"),
  ...reminder("once", "at: 2031-01-03 09:00\nsince: 2031-01-02T09:00:00Z"),
};
const ALL = ["Job daily", "Job every", "Job once"];

/** It is noon on 2 January, and every job is next due at nine on the 3rd. */
async function scene(files = FILES) {
  const timers = manualClock(Date.parse("2031-01-02T12:00Z"));
  const error = { ms: 0 };
  const clock = { ...timers, now: () => new Date(timers.now().getTime() + error.ms) };
  const run = await withJobs({ files, clock });
  await run.pass(0);
  let read = 0;
  /** What the jobs have sent since this was last asked. */
  function sent() {
    const all = run.fake.texts(OWNER).filter((text) => text.startsWith("Job "));
    const fresh = all.slice(read);
    read = all.length;
    return fresh.sort();
  }
  const untilNine = () => Date.parse("2031-01-03T09:00Z") - timers.now();
  return { run, error, sent, untilNine };
}

/** Long enough for the scheduler to believe the clock. */
async function settle(run) {
  await run.pass(2000);
  await run.pass(MINUTE);
}

test.each([YEAR, -YEAR, -HOUR])("a jump of %i ms for a moment changes nothing", async (jump) => {
  const { run, error, sent, untilNine } = await scene({
    ...FILES,
    ...beat(cron("every: 1d\nactive_hours: 0-24", "Check.")),
  });
  error.ms = jump;
  await run.pass(0);
  error.ms = 0;
  await settle(run);
  expect([sent(), run.api.requests]).toEqual([[], []]);
  await run.pass(untilNine());
  expect(sent()).toEqual(ALL);
  await eventually(() => run.api.requests).toHaveLength(1);
});

test.each([YEAR, DAY])("jobs that ran %i ms early run again at their real time", async (jump) => {
  const { error, sent, untilNine, run: first } = await scene();
  error.ms = jump;
  await settle(first);
  expect(sent()).toHaveLength(3);
  await first.stop();
  error.ms = 0;
  const run = await first.restart();
  await settle(run);
  expect(sent()).toEqual([]);
  await run.pass(untilNine());
  expect(sent()).toEqual(ALL);
  expect(existsSync(fileOf(run, "once"))).toBe(false);
});

test("a due time that was worked out under a wrong clock is worked out again", async () => {
  const { run, error, sent, untilNine } = await scene();
  error.ms = YEAR;
  await settle(run);
  sent();
  error.ms = 0;
  await settle(run);
  await run.pass(untilNine());
  expect(sent()).toEqual(ALL);
});

test("a one-off that ends after the clock has been corrected is kept for its real time", async () => {
  const { run, error, untilNine } = await scene({
    "crons/job/CRON.md": cron("at: 2031-01-03T09:00Z"),
  });
  const slow = heldReply("Early.");
  run.api.script(slow, "On time.");
  error.ms = DAY;
  await run.clock.eventually(() => run.api.requests, 100).toHaveLength(1);
  error.ms = 0;
  slow.release();
  await run.last().toBe("Early.");
  await settle(run);
  await run.pass(untilNine());
  await run.last().toBe("On time.");
});

test("a clock that was a year behind for long repeats no run when it is corrected", async () => {
  const { run, error, sent, untilNine } = await scene();
  await run.pass(untilNine());
  await run.pass(HOUR);
  expect(sent()).toEqual(ALL);
  for (const ms of [-YEAR, 0]) {
    error.ms = ms;
    await settle(run);
  }
  expect(sent()).toEqual([]);
  await run.pass(23 * HOUR);
  expect(sent().map((text) => text.slice(0, 9))).toEqual(["Job daily", "Job every"]);
});

test("the search for the last due time finds what stepping through them all does", async () => {
  const keys = fc.constantFrom({ every: "7m" }, { schedule: "0,5,50 9 * * 1-5" }, { every: "1d" });
  await fc.assert(
    fc.property(keys, fc.nat(2 * DAY), (given, span) => {
      const timing = timingOf(given);
      const first = timing.next(Date.parse("2031-01-02T12:00Z"));
      let last = first;
      while (timing.next(last) <= first + span) last = timing.next(last);
      expect(lastDue(timing, first, first + span)).toBe(last);
    }),
    { seed: 18 },
  );
});
