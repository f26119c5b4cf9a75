// The interface of a sandbox for the `bash` tool. A feature supplies one in its `sandbox` hook.
import type { Env } from "../../lib/env.ts";
import type { startCommand } from "./command.ts";

export type StartCommand = typeof startCommand;

export interface Place {
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

export interface Sandbox {
  /** Added to the tool's description. */
  description: string;
  /** Wraps `start` so that its commands are confined. Throws if they cannot be. */
  enclose(start: StartCommand, place: Place): Promise<StartCommand>;
}
