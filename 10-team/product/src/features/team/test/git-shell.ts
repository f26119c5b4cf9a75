// A test's process is so large that to fork it costs several times what a git command does.
import childProcess from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, vi } from "vitest";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** In this file's tests, one shell starts the team's git, with the same arguments and environment. */
export function startGitFromOneShell() {
  beforeAll(() => {
    const { execFile, spawn } = childProcess;
    const cwd = mkdtempSync(join(tmpdir(), "brine-"));
    const shell = spawn("sh", { cwd, stdio: ["pipe", "pipe", "inherit"] });
    const waiting = new Map();
    let calls = 0;

    createInterface(shell.stdout).on("line", (line) => {
      const [id, code] = line.split(" ").map(Number);
      const read = (stream) => readFileSync(join(cwd, `${id}.${stream}`), "utf8");
      const failure = code === 0 ? null : Object.assign(new Error("Command failed"), { code });
      waiting.get(id)(failure, read("out"), read("error"));
    });

    const spy = vi.spyOn(childProcess, "execFile").mockImplementation((program, ...rest) => {
      if (program !== "git") return execFile(program, ...rest);
      const [args, { env }, done] = rest;
      const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      const command = ["env", "-i", ...variables, program, ...args].map(quoted).join(" ");
      const id = calls++;
      waiting.set(id, done);
      shell.stdin.write(`${command} </dev/null >${id}.out 2>${id}.error; echo ${id} $?\n`);
    });
    syncBuiltinESMExports();

    return async () => {
      spy.mockRestore();
      syncBuiltinESMExports();
      shell.stdin.end();
      await once(shell, "close");
      rmSync(cwd, { recursive: true });
    };
  });
}
