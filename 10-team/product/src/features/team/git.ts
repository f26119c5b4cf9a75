// Runs git for the team, with no hooks. If the sandbox is on, it runs inside it: see confined-git.ts.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join, relative } from "node:path";
import type { Finished } from "../../base/shell/sandbox.ts";
import type { Env } from "../../lib/env.ts";
import { errorCode } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { realPath } from "../../lib/real-path.ts";
import { excerpt, MIB } from "../../lib/text.ts";
import type { Worktree } from "./store.ts";

/** Hooks are often files in the project, and would run unconfined and without consent. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "commit.gpgSign=false",
  "core.quotePath=false",
  "rerere.enabled=false",
].flatMap((setting) => ["-c", setting]);
export const LIMITS = { timeout: 300_000, maxBuffer: 64 * MIB };

export const headOf = (branch: string) => `refs/heads/${branch}`;

/** Git, bound to one folder. */
export type Git = ReturnType<typeof bind>;
/** Git for the team whose lead works in one folder. */
export type TeamGit = ReturnType<typeof teamGit>;

/** Where git is to run. */
export interface Site {
  /** The lead's working folder. */
  cwd: string;
  repository: string;
  /** The repository, or one of its worktrees. */
  folder: string;
  /** The folders of a worktree that git may change. */
  writable: string[];
  env: Env;
}

/** How git is started. `git` is the options that come before its command. */
export interface Runner {
  run(words: string[]): Promise<Finished>;
  createBundle(git: string[], file: string, range: string): Promise<Finished>;
  unbundle(git: string[], file: string): Promise<Finished>;
  /** Those of the paths that this git is not allowed to change. */
  closed(paths: string[]): Promise<string[]>;
}

/** Runs git outside any sandbox. Returns the exit code, and never throws. */
export function execute(words: string[], env: Env): Promise<Finished> {
  return new Promise((resolve) => {
    execFile("git", words, { env, ...LIMITS }, (failure, out, error) => {
      if (errorCode(failure) === "ENOENT") error = "git is not installed.";
      const code = typeof failure?.code === "number" ? failure.code : failure ? -1 : 0;
      resolve({ code, out, error: error || (failure?.message ?? "") });
    });
  });
}

function plainRunner({ env }: Site): Runner {
  return {
    run: (words) => execute(words, env),
    createBundle: (git, file, range) => execute([...git, "bundle", "create", file, range], env),
    unbundle: (git, file) => execute([...git, "bundle", "unbundle", file], env),
    closed: async () => [],
  };
}

/** `confined` is given if the sandbox is on. */
export function teamGit(cwd: string, environment: Env, confined?: (site: Site) => Runner) {
  const runnerAt = confined ?? plainRunner;
  const kept = Object.entries(environment).filter(([name]) => !name.startsWith("GIT_"));

  function envOf(author: string): Env {
    const env: Env = { ...Object.fromEntries(kept), LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" };
    for (const role of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${role}_NAME`] = `${author} (${NAME})`;
      env[`GIT_${role}_EMAIL`] = `${author}@brine.invalid`;
    }
    return env;
  }

  /** In the user's checkout. `writable` names a worktree that is to be added or removed. */
  function main(repository: string, writable: string[] = []): Git {
    const site = { cwd, repository, folder: repository, writable, env: envOf("lead") };
    return bind(repository, runnerAt(site));
  }

  /** Needs `gitFolder`, because a teammate can edit its `.git` file to point elsewhere. */
  function worktree({ repository, folder, branch }: Worktree, gitFolder: string): Git {
    const env = { ...envOf(branch.replace("wt/", "")), GIT_DIR: gitFolder, GIT_WORK_TREE: folder };
    // Naming the teammate's working folder keeps a commit from replacing it with a link.
    const inner = join(realPath(folder), relative(realPath(repository), realPath(cwd)));
    const isOwn = existsSync(inner) && realPath(inner) === inner;
    const writable = isOwn ? [folder, inner] : [folder];
    return bind(folder, runnerAt({ cwd, repository, folder, writable, env }));
  }

  return { cwd, isConfined: confined !== undefined, main, worktree };
}

function bind(folder: string, runner: Runner) {
  const options = ["-C", folder, ...SETTINGS];

  /** Returns the exit code. Throws only if git may not be run here at all. */
  async function attempt(...args: string[]): Promise<Finished> {
    const finished = await runner.run([...options, ...args]);
    return { ...finished, out: finished.out.trimEnd() };
  }

  function outputOf(command: string | undefined, { code, out, error }: Finished): string {
    if (code === 0) return out;
    throw new Error(`git ${command} failed in ${folder}: ${excerpt(error, 600)}`);
  }

  const run = async (...args: string[]) => outputOf(args[0], await attempt(...args));
  const succeeds = async (...args: string[]) => (await attempt(...args)).code === 0;
  return {
    folder,
    attempt,
    run,
    succeeds,
    closed: runner.closed,
    createBundle: async (file: string, range: string) =>
      outputOf("bundle", await runner.createBundle(options, file, range)),
    unbundle: async (file: string) => outputOf("bundle", await runner.unbundle(options, file)),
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
