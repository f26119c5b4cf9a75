// Typechecks each feature that has a tsconfig.json of its own, as one with code for a browser does.
// They are found, not listed, so that removing a feature needs no edit to package.json.
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

const STEP = dirname(import.meta.dirname);
const TSC = join(STEP, "node_modules/typescript/bin/tsc");

for (const project of globSync("product/src/features/*/tsconfig.json", { cwd: STEP })) {
  const words = [TSC, "--project", join(STEP, project), "--singleThreaded"];
  if (spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
