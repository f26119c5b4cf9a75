// On an old Node, the launcher stands in for a newer one. Nobody should be able to tell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { folder } from "./support/files.ts";
import { copyFromStep, FOR_USERS, linkLibraries } from "./support/installed.ts";
import { isRunning } from "./support/process.ts";

const PROGRAM = {
  "package.json": '{ "type": "module" }',
  // Only the first process is old, and only the second has a parent to send to.
  "old.js": 'if (!process.send) Object.defineProperty(process.versions, "node", { value: "20.0" })',
  "product/src/main.ts": `
    export function start() {
      for (const name of ["SIGINT", "SIGHUP"]) process.on(name, () => console.log(name));
      process.stdin.on("data", (code) => { process.exitCode = Number(code); });
      console.log(process.pid, process.argv.slice(2).join("|"));
    }`,
};

function launch(libraries = FOR_USERS) {
  const root = folder(PROGRAM);
  copyFromStep(["bin"], root);
  linkLibraries(libraries, root);
  const args = ["--import", "./old.js", join(root, "bin/brine.js"), "-p", "two words"];
  const child = spawn(process.execPath, args, { cwd: root, env: { BRINE_DEBUG: "1" } });
  onTestFinished(() => child.kill("SIGKILL"));
  const run = { child, output: "", exit: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      run.output += text;
    });
  }
  return run;
}

async function started() {
  const run = launch();
  await eventually(() => run.output).toMatch(/^\d+ -p\|two words\n/);
  const pid = Number.parseInt(run.output, 10);
  expect(pid).not.toBe(run.child.pid);
  return Object.assign(run, { pid, signals: () => run.output.match(/SIG\w+/g) });
}

test("input and the exit code pass through, and a signal arrives once however it was sent", async () => {
  const run = await started();
  // As Ctrl-C does.
  for (const pid of [run.child.pid, run.pid]) process.kill(pid, "SIGINT");
  await eventually(run.signals).toEqual(["SIGINT"]);
  run.child.kill("SIGHUP");
  await eventually(run.signals).toEqual(["SIGINT", "SIGHUP"]);
  run.child.kill("SIGINT");
  await eventually(run.signals).toEqual(["SIGINT", "SIGHUP", "SIGINT"]);
  run.child.stdin.end("7");
  expect(await run.exit).toEqual([7, null]);
});

test.each(["SIGTERM", "SIGKILL"])("%s ends both processes", async (signal) => {
  const run = await started();
  run.child.kill(signal);
  expect(await run.exit).toEqual([null, signal]);
  await eventually(() => isRunning(run.pid)).toBe(false);
});

test("with no newer Node at hand, it says what is needed", async () => {
  const run = launch([]);
  expect(await run.exit).toEqual([1, null]);
  expect(run.output).toContain("Node 24.15 or newer is needed");
});
