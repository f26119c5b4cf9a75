// `exec`: runs a program for an extension. A failure is returned in the result, and not thrown.
import { execFile } from "node:child_process";
import type { Env } from "../../lib/env.ts";
import { MIB } from "../../lib/text.ts";
import type { ExecOptions, ExecResult } from "./types.ts";

export function exec(program: string, args: string[], options: ExecOptions, env: Env) {
  const { cwd, timeout, signal, input } = options;
  return new Promise<ExecResult>((resolve) => {
    const how = { cwd, timeout, signal, env, maxBuffer: 32 * MIB, killSignal: "SIGKILL" } as const;
    const child = execFile(program, args, how, (error, stdout, stderr) => {
      if (!error) return resolve({ stdout, stderr, code: 0, killed: false });
      const code = typeof error.code === "number" ? error.code : 1;
      const why = typeof error.code === "string" ? error.message : "";
      resolve({ stdout, stderr: stderr + why, code, killed: child.killed });
    });
    // A program need not read its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}
