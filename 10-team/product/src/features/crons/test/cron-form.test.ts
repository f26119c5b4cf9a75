// The console's form must show a job's timing as it is, or saving would change it.
import { expect, test } from "vitest";
import { repeatOf, timingOf } from "../console/repeat.ts";

test.each([
  ["5 7 * * *", "daily"],
  ["0 9 * * 1-5", "weekdays"],
  ["30 18 * * 0,3", "weekly"],
  ["0 9 L * *", "monthly"],
  ["0 9 31 * *", "monthly"],
  ["0 9 1 * 1", "pattern"],
  ["0 9 1 1 *", "pattern"],
  ["0,30 9 * * *", "pattern"],
  ["@daily", "pattern"],
])("%s is shown as %s, and comes back the same", (schedule, kind) => {
  const repeat = repeatOf({ schedule }, "UTC");
  expect([repeat.kind, timingOf(repeat)]).toEqual([kind, { schedule }]);
});

test("an interval is shown in its largest whole unit", () => {
  const shown = [90, 120, 2880, 10_080].map(
    (minutes) => timingOf(repeatOf({ minutes }, "UTC")).every,
  );
  expect(shown).toEqual(["90m", "2h", "2d", "1w"]);
});
