// The root package follows the last step.

import { expect, test } from "vitest";
import { check } from "../steps/check/check.ts";
import { listSteps } from "../steps/course.ts";
import { mirror } from "../steps/mirror.ts";
import { newStep } from "../steps/new.ts";
import { createCourse } from "./support/course.ts";
import { printed } from "./support/repository.ts";

function course() {
  const repository = createCourse();
  const installable = `"bin": {"brine": "bin/brine.js"}, "files": ["bin", "dist"],
    "dependencies": {"zod": "4.6.7"}, "type"`;
  repository.edit("01-tools/package.json", '"type"', installable);
  async function faults() {
    const all = await check(repository.root, { quick: true });
    return all.filter(({ file }) => file === "package.json").map(({ cause }) => cause);
  }
  return { ...repository, faults };
}

test("check names each field that has drifted, and mirror mends them", async () => {
  const { root, edit, faults } = course();
  expect((await faults()).map((cause) => cause.split('"')[1])).toEqual([
    "bin",
    "files",
    "dependencies",
  ]);
  mirror(root, listSteps(root).at(-1));
  expect(await faults()).toEqual([]);

  edit("01-tools/package.json", '{"zod"', '{"yaml": "2.9.1", "zod"');
  edit("package.json", '"name"', '"scripts": {"prepare": "tsc"}, "name"');
  expect((await faults()).join()).toMatch(/"dependencies" does not match.*"prepare" breaks/);
});

test("a new step becomes the one that is installed", async () => {
  const { root, read, commit, faults } = course();
  commit();
  printed((print) => newStep(root, "02-skills", print));
  expect(JSON.parse(read("package.json"))).toMatchObject({
    bin: { brine: "02-skills/bin/brine.js" },
    files: ["02-skills/bin", "02-skills/package.json"],
  });
  expect(await faults()).toEqual([]);
});
