// Restarts Brine with the same process id, so that a terminal or a service manager keeps track of it.
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
/** Restarts after this long even if something, such as an extension's timer, keeps Node running. */
const EXIT_TIMEOUT_MS = 10_000;

/** Returns a function to call once everything is closed. A signal before then cancels the restart. */
export function readyToRestart(words: string[]): () => void {
  let cancelled = false;
  for (const signal of SIGNALS) process.once(signal, () => (cancelled = true));
  function now(): void {
    if (cancelled) return;
    cancelled = true;
    replaceProcess(words);
  }
  return () => {
    process.once("beforeExit", now);
    setTimeout(now, EXIT_TIMEOUT_MS).unref();
  };
}

function replaceProcess(words: string[]): void {
  // On an old Node, Brine runs in a child process whose IPC channel would not survive an exec.
  if (basename(process.argv[1] ?? "") === "relaunched.js") {
    process.send?.({ restart: words }, () => process.exit());
    return;
  }
  const all = [...process.execArgv, join(PACKAGE_FOLDER, "bin/brine.js"), ...words];
  if (process.platform !== "win32") process.execve?.(process.execPath, [process.execPath, ...all]);
  process.exit(spawnSync(process.execPath, all, { stdio: "inherit" }).status ?? 1);
}
