// The interface of a sandbox for the `bash` tool, and for the git that Brine runs on what a command
// has left. A feature supplies one in its `sandbox` hook.
import type { Env } from "../../lib/env.ts";
import type { startCommand } from "./command.ts";

export type StartCommand = typeof startCommand;

export interface Place {
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

/** What git needs besides the working folder. No command may be able to replace these with links. */
export interface GitPlace extends Place {
  /** The repository's data, if it is outside `cwd`. Its config and hooks stay read-only. */
  gitFolder?: string;
  /** Folders whose contents git may change. It cannot move the folders themselves. */
  writable: string[];
  /** Files that git must see, even if commands cannot. */
  readable: string[];
}

export interface Finished {
  /** -1 if the program did not start, or was killed. */
  code: number;
  out: string;
  error: string;
}

export interface Sandbox {
  /** Added to the tool's description. */
  description: string;
  /** Wraps `start` so that its commands are confined. Throws if they cannot be. */
  enclose(start: StartCommand, place: Place): Promise<StartCommand>;
  /** Runs git, confined as a command is. Throws if it cannot be. */
  runGit(words: string[], place: GitPlace, options: RunOptions): Promise<Finished>;
  /** Those of the paths that git could not create, replace or remove there. */
  closedToGit(paths: string[], place: GitPlace): Promise<string[]>;
  /** The environment for a program outside the sandbox: PATH loses what commands can write to. */
  trustedEnv(place: Place): Promise<Env>;
}

export interface RunOptions {
  /** In milliseconds. */
  timeout: number;
  /** A program that prints more than this is killed. */
  maxBuffer: number;
  /** A program, and its arguments, to start the sandbox through. */
  through?: string[];
}
