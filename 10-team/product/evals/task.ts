// What a task is, and what its check is given. A `*.eval.ts` file exports `Tasks` as its default.

export type Tasks = Record<string, Task>;

/** From a path to the file's text. */
export type Files = Record<string, string>;

export interface Task {
  /** Sent in turn, each once the agent and its helpers are idle. Slash commands work. */
  messages: string[];
  /** In the working folder. */
  files?: Files;
  /** Added to the workspace: skills, notes, jobs. */
  workspace?: Files;
  /** HTML by path, served on loopback. `{{site}}` in a message or a page is their address. */
  pages?: Files;
  /** Laid over the config. */
  config?: Record<string, unknown>;
  /** The time at which it starts, in ISO 8601. Default: the real time. */
  now?: string;
  /** It cannot be done or checked without a shell. A string is a command to run first. */
  shell?: true | string;
  /** Throws, or returns false, if the agent has failed. */
  check(run: Run): unknown;
}

export interface Call {
  name: string;
  /** As JSON. */
  input: string;
  /** It failed, or was refused. */
  failed: boolean;
  /** A subagent or a teammate made it. */
  byHelper: boolean;
}

/** What came of a task. */
export interface Run {
  /** The answer to the last message. */
  answer: string;
  /** The working folder at the end, without `.git`. */
  files: Files;
  /** The paths in it that were added, changed or removed. */
  changed: string[];
  /** The files under a folder of the workspace, such as `crons`. */
  workspace(folder: string): Files;
  /** Every tool call, even a refused one. */
  calls: Call[];
  /** The skills that were loaded or read. */
  skills: string[];
  /** The summaries that compaction wrote. */
  summaries: string[];
  /** The paths that were asked of `pages`, with their queries. */
  visits: string[];
  /** Runs a command where the agent's commands run, and returns its output. Throws if it fails. */
  shell(command: string): Promise<string>;
}
