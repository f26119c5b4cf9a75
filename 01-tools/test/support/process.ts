// The program as a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const MAIN = join(import.meta.dirname, "../../src/main.ts");

/** `output` fills as it runs, with stdout and stderr together. It is killed when the test ends. */
export function launch(command, args, env) {
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  const child = spawn(command, args, { env: { PATH, NODE_COMPILE_CACHE, ...env } });
  const exit = once(child, "close").then(([code, signal]) => code ?? signal);
  const run = { child, exit, output: "", stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      run[name] += text;
      run.output += text;
    });
  }
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exit;
  });
  return run;
}

/** Pipes in some lines, and waits for the program to end. */
export async function runProgram(args, lines, env) {
  const run = launch(process.execPath, [MAIN, ...args], env);
  run.child.stdin.on("error", () => {}).end(lines.map((line) => `${line}\n`).join(""));
  return Object.assign(run, { code: await run.exit });
}
