// Runs a program to its end, in a process group with no terminal, and collects what it prints.
import type { Finished, Place, RunOptions } from "../../base/shell/sandbox.ts";
import { describeError } from "../../lib/errors.ts";
import { killGroup, spawnGroup } from "../../lib/process-group.ts";

export function capture(words: string[], { cwd, env }: Place, limits: RunOptions) {
  const child = spawnGroup(words, { cwd, env, talks: true });
  const printed = { stdout: "", stderr: "" };
  let failure: string | undefined;
  function fail(why: string): void {
    failure ??= why;
    killGroup(child);
  }

  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      if (printed[name].length > limits.maxBuffer) fail("It printed too much.");
      else printed[name] += text;
    });
  }
  const timer = setTimeout(() => fail("It timed out."), limits.timeout);
  child.stdin?.end();
  child.on("error", (error) => fail(describeError(error)));
  child.on("exit", () => killGroup(child));
  return new Promise<Finished>((resolve) => {
    child.on("close", (code) => {
      clearTimeout(timer);
      const error = failure ?? printed.stderr;
      resolve({ code: failure ? -1 : (code ?? -1), out: printed.stdout, error });
    });
  });
}
