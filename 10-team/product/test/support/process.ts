// Runs Brine as a process of its own.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PACKAGE_FOLDER } from "../../src/lib/installation.ts";
import { folder } from "./files.ts";

const LAUNCHER = join(PACKAGE_FOLDER, "bin/brine.js");

export function spawnBrine({ args = [], env = {}, workspace = folder() } = {}) {
  const child = spawn(process.execPath, [LAUNCHER, ...args], {
    env: { PATH: process.env.PATH, BRINE_WORKSPACE: workspace, BRINE_API_PORT: "off", ...env },
  });
  const exit = once(child, "close").then(([code, signal]) => code ?? signal);
  const run = { child, workspace, exit, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      run[name] += text;
    });
  }
  onTestFinished(() => child.kill("SIGKILL"));
  return run;
}

/** A zombie does not count: in a container, nothing may ever come to collect it. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(stateOf(Number(pid)));
}

/** Blank if there is no such process. Tests poll this, so it starts `ps` only where it must. */
function stateOf(pid) {
  if (process.platform !== "linux") {
    return spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout;
  }
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(")").at(-1);
  } catch {
    return "";
  }
}
