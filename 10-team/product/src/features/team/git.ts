// Runs git for the team. No file that a teammate can edit decides which programs git runs.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import type { Env } from "../../lib/env.ts";
import { errorCode } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt, MIB } from "../../lib/text.ts";

/** Hooks are often files in the project, and would run unconfined and without consent. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "commit.gpgSign=false",
  "core.quotePath=false",
  "rerere.enabled=false",
].flatMap((setting) => ["-c", setting]);
const LIMITS = { timeout: 300_000, maxBuffer: 64 * MIB };

export const headOf = (branch: string) => `refs/heads/${branch}`;

/** Git, bound to one folder. */
export type Git = ReturnType<typeof bind>;
export type GitIn = ReturnType<typeof gitWith>;

export function gitWith(environment: () => Env) {
  /** Pass `gitFolder` for a worktree: a teammate can edit its `.git` file to point elsewhere. */
  return function gitIn(folder: string, gitFolder?: string, author = "lead"): Git {
    const kept = Object.entries(environment()).filter(([name]) => !name.startsWith("GIT_"));
    const env: Env = { ...Object.fromEntries(kept), LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" };
    for (const role of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${role}_NAME`] = `${author} (${NAME})`;
      env[`GIT_${role}_EMAIL`] = `${author}@brine.invalid`;
    }
    return bind(folder, gitFolder ? { ...env, GIT_DIR: gitFolder, GIT_WORK_TREE: folder } : env);
  };
}

function bind(folder: string, env: Env) {
  /** Returns the exit code, and never throws. */
  function attempt(...args: string[]) {
    const words = ["-C", folder, ...SETTINGS, ...args];
    return new Promise<{ code: number; out: string; error: string }>((resolve) => {
      execFile("git", words, { env, ...LIMITS }, (failure, out, error) => {
        if (errorCode(failure) === "ENOENT") error = "git is not installed.";
        const code = typeof failure?.code === "number" ? failure.code : failure ? -1 : 0;
        resolve({ code, out: out.trimEnd(), error: error || (failure?.message ?? "") });
      });
    });
  }

  async function run(...args: string[]): Promise<string> {
    const { code, out, error } = await attempt(...args);
    if (code === 0) return out;
    throw new Error(`git ${args[0]} failed in ${folder}: ${excerpt(error, 600)}`);
  }

  const succeeds = async (...args: string[]) => (await attempt(...args)).code === 0;
  return {
    folder,
    attempt,
    run,
    succeeds,
    /** Runs a command that lists paths. */
    paths: async (command: string, ...args: string[]) =>
      (await run(command, "-z", ...args)).split("\0").filter(Boolean),
    isAncestor: (commit: string, of: string) => succeeds("merge-base", "--is-ancestor", commit, of),
    /** Empty if there is no such ref. */
    commitOf: async (ref: string) => (await attempt("rev-parse", "-q", "--verify", ref)).out,
    /** Empty if HEAD is detached. */
    currentBranch: async () =>
      (await attempt("symbolic-ref", "-q", "HEAD")).out.replace("refs/heads/", ""),
  };
}

/** Git looks inside a checked-out submodule, and would run any program that its config names. */
export async function refuseSubmodules(git: Git): Promise<void> {
  const entries = await git.paths("ls-files", "--stage");
  const paths = entries.flatMap((entry) => /^160000 [^\t]*\t(.*)/s.exec(entry)?.[1] ?? []);
  const filled = paths.find((path) => existsSync(join(git.folder, path, ".git")));
  if (filled) throw new Error(`${filled} is a submodule, which a teammate cannot use. Empty it.`);
}
