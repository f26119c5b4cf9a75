// Runs the steps tool as a real process.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT_ROOT } from "./course.ts";

export const STEPS = join(PROJECT_ROOT, "scripts/steps/main.ts");

const { PATH, TMPDIR, NODE_COMPILE_CACHE } = process.env;
/** Without the git settings of whoever runs the tests. */
export const ENVIRONMENT = { PATH, TMPDIR, NODE_COMPILE_CACHE, GIT_CONFIG_NOSYSTEM: "1" };

/** `words` is read by a shell, so it may end in a pipe. */
export function steps(course, words) {
  const script = `set -o pipefail; "$0" "$1" ${words}`;
  const options = { cwd: course.root, encoding: "utf8", env: ENVIRONMENT };
  return spawnSync("bash", ["--norc", "-c", script, process.execPath, STEPS], options);
}
