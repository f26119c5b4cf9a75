// What the `bash` tool asks of a sandbox, if it is given one.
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
  /** A `start` whose commands are confined. Throws if they cannot be. */
  enclose(start: StartCommand, place: Place): Promise<StartCommand>;
}
