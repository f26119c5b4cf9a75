// The tool as a real process: output, exit codes and pipes.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createCourse, PROJECT_ROOT } from "./support/course.ts";

function shell(course, command) {
  const main = join(PROJECT_ROOT, "scripts/steps/main.ts");
  const script = `set -o pipefail; "$0" "$1" ${command}`;
  const options = { cwd: course.root, encoding: "utf8" };
  return spawnSync("bash", ["-c", script, process.execPath, main], options);
}

test("a long diff piped into head ends quietly and has no colour", () => {
  const course = createCourse();
  course.write({ "01-tools/src/lib/long.ts": "// a line\n".repeat(30_000) });
  expect(shell(course, "diff 1 | head -n 1")).toMatchObject({
    status: 0,
    stdout: "01-tools, compared with 00-chat\n",
    stderr: "",
  });
});

test("a failed check gives the place, the cause and the fix", () => {
  const course = createCourse();
  course.edit("01-tools/README.md", "| edited |", "| new |");
  const lines = course.read("01-tools/README.md").split("\n");
  const line = lines.findIndex((text) => text.includes("src/app.ts")) + 1;
  expect(shell(course, "check --quick")).toMatchObject({
    status: 1,
    stdout: `01-tools/README.md:${line}
  src/app.ts is listed as "new".
  Fix: Write "edited".

1 fault.
`,
  });
});

test("a refusal is one line of advice", () => {
  const { status, stderr } = shell(createCourse(), "new 05-late");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^"05-late" cannot follow 01-tools\..*\n$/);
});
