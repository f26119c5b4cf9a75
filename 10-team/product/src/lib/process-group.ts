// Starts a program in a process group of its own, so that all its children can be killed with it.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import type { Env } from "./env.ts";

/**
 * Leaves a watcher in the group that reads a pipe which only this process holds open. When this
 * process dies, even by `kill -9`, the pipe closes and the watcher kills the group.
 */
const WATCHED = '( (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-';

interface Options {
  cwd: string;
  env: Env;
  /** If true, the child gets stdin and a separate stderr. If not, stderr is merged into stdout. */
  talks?: boolean;
}

export function spawnGroup(words: string[], { cwd, env, talks }: Options): ChildProcess {
  const stdin = talks ? "pipe" : "ignore";
  if (process.platform === "win32") {
    const [program = "", ...args] = words;
    return spawn(program, args, { cwd, env, stdio: [stdin, "pipe", "pipe"], windowsHide: true });
  }
  return spawn("/bin/sh", ["-c", talks ? WATCHED : `${WATCHED} 2>&1`, "sh", ...words], {
    cwd,
    env,
    stdio: [stdin, "pipe", "pipe", "pipe"],
    detached: true,
  });
}

export function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    execFile("taskkill", ["/pid", String(pid), "/t", "/f"], () => {});
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already gone.
  }
}
