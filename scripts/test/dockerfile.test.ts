// No image is built in the tests, so this checks how the Dockerfile leaves out the packaged Node.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT_ROOT } from "./support/course.ts";

const read = (name) => readFileSync(join(PROJECT_ROOT, "10-team", name), "utf8");

test("the image lacks only the packaged Node, and keeps libraries' native code", () => {
  expect(read("Dockerfile")).toContain("npm pkg delete optionalDependencies");
  expect(read("Dockerfile")).not.toMatch(/--omit[= ]optional|--no-optional/);
  const deleted = Object.keys(JSON.parse(read("package.json")).optionalDependencies);
  expect(deleted.filter((name) => !/^node-(bin-)?(darwin|linux|win)-/.test(name))).toEqual([]);
});
