// `steps check` refuses an exercise whose stages do not prove what they should.

import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { checkExercises } from "../steps/check/exercises.ts";
import { createCourse } from "./support/course.ts";

const [EXERCISE, STAGES] = ["exercise/exercise.ts", "exercise/stages.test.ts"];

// Each case: the fault's cause, the file, the text to replace and its replacement.
const CASES = [
  ['written up to stage 1 passes stage 2, "Wire it"', STAGES, "expect(app())", "expect(0)"],
  ['written up to stage 1 fails stage 1, "Count down"', STAGES, "loop(3)", "loop(3 + app())"],
  [
    "not because of an empty function",
    STAGES,
    "expect(app())",
    'expect(`${app}`.includes("Stage") || app())',
  ],
  [
    'source fails stage 3, "Stop":\n0 gives 0\nexpected +0 to be 5',
    STAGES,
    "(loop(0)).toBe(0)",
    "(loop(0)).toBe(5)",
  ],
  ['"counts up" passes stage 1', EXERCISE, "turns + 1", "-1 + turns"],
  ['"counts up" does not load', EXERCISE, "turns + 1", "turns +"],
  ["not because of a test:\n3 gives 2\nReferenceError", EXERCISE, "turns + 1", "tunrs"],
  [
    '"goes below zero" fails stage 1',
    EXERCISE,
    '"return 0;", "return -1;"',
    '"turns > 0", "turns > 5"',
  ],
  ["blocks are: Count down, Wired, Stop", STAGES, "Wire it", "Wired"],
  ['A test of stage 3, "Stop" is skipped', STAGES, 'test("0 gives', 'test.skip("0 gives'],
];

test("each fault is found in its own step, and a sound step beside them has none", async () => {
  const course = createCourse();
  const steps = CASES.map(([, file, before, after], index) => {
    const name = `${10 + index}-broken`;
    cpSync(course.path("00-chat"), course.path(name), { recursive: true });
    course.edit(`${name}/${file}`, before, after);
    return { name, folder: course.path(name) };
  });
  const faults = await checkExercises([...steps, { name: "00", folder: course.path("00-chat") }]);
  expect(faults.map(({ file, cause }) => [file, cause])).toEqual(
    CASES.map(([cause], index) => [
      `${steps[index].name}/${STAGES}`,
      expect.stringContaining(cause),
    ]),
  );
});
