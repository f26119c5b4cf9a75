// Turns the command line into `Options`. The flags themselves are declared in flags.ts.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Command, CommanderError } from "commander";
import type { Feature } from "../../../src/core/feature.ts";
import type { Role } from "../../../src/core/sender.ts";
import type { RunningApp } from "../base/app.ts";
import type { Definition } from "../base/definition.ts";
import { type LlmSettings, parseModel } from "../config/config.ts";
import { fullModelName } from "../core/model-names.ts";
import { existingFolder, existingPath } from "../lib/flag-parsers.ts";
import { flagsAsGiven, withValuesJoined } from "../lib/flag-values.ts";
import type { Host } from "../lib/host.ts";
import { IS_INSTALLED, PACKAGE_FOLDER } from "../lib/installation.ts";
import { withOurFlags } from "../lib/other-flags.ts";
import { resolvePath } from "../lib/paths.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { CHAT_FLAGS, createProgram, type Flags, refuseWrongUse } from "./flags.ts";

export interface Options extends Flags {
  workspace: string;
  cwd: string;
  /** The base, and each feature. */
  definitions: Definition[];
  /** The `.env` files to read. An earlier one wins, and the real environment beats them all. */
  envFiles: string[];
  /** The model settings that the flags give. */
  llm: LlmSettings;
  now(): Date;
  sleep: NonNullable<Host["sleep"]>;
  command: string;
  /** The words after the command, and the `@files` among them. */
  message: string;
  files: string[];
  /** The packages and extensions that are for this run only, as they were typed. */
  extensions: string[];
  /** False with --no-extensions, which leaves only `extensions`. */
  findsExtensions: boolean;
  /** The SDK's system prompt. Unlike --system-prompt, it is never read as a file name. */
  systemPromptText?: string;
  /** True for the test chat of `init` and `doctor`. */
  isTest?: boolean;
  /** The flags that a restart repeats. */
  lastingFlags: string[];
  json?: boolean;
  chat?: boolean;
  as?: Role;
  /** The server is to log in to a platform, and may ask questions at the terminal. */
  logsIn?: boolean;
  /** The folder that relative paths on the command line start from. */
  typedIn: string;
  /** Runs the chosen subcommand. Undefined for chat, sessions and server, which main.ts runs. */
  run?: Run;
  /** Set by main.ts, so that a subcommand can build the whole app, as a test of the model does. */
  createApp?(
    options: Options,
    terminal: Terminal,
    added: { features: Feature[] },
  ): Promise<RunningApp>;
}

/** Returns the exit code. */
export type Run = (options: Options, terminal: Terminal) => Promise<number>;

/** Adds a subcommand or flags to the program. A subcommand's action passes its `Run` to `choose`. */
export type Subcommand = (program: Command, choose: (run: Run) => void) => void;

/** Returns the options, or an exit code when there is nothing to run (`--help`, a wrong flag). */
export function parseArguments(
  host: Host,
  definitions: Definition[],
  subcommands: Subcommand[] = [],
): Options | number {
  const { program, chat } = createProgram(host);
  const picked: { run?: Run } = {};
  for (const declare of [...subcommands, ...definitions.map(({ cli }) => cli)]) {
    declare?.(program, (run) => Object.assign(picked, { run }));
  }
  let command = chat;
  program.hook("preSubcommand", (_, chosen) => {
    command = chosen;
  });

  try {
    const words = withOurFlags(withValuesJoined(typedWords(host), program), program);
    program.parse(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    throw error;
  }

  const flags = program.opts<Flags & { extensions: boolean }>();
  refuseWrongUse(program, command, host.argv);
  // A package script runs in its package's folder, which is not where the command was typed.
  const scriptFolder = host.env.npm_lifecycle_event ? host.env.INIT_CWD : undefined;
  const typedIn = scriptFolder ?? host.cwd();
  const chosen = flags.workspace || host.env.BRINE_WORKSPACE;
  const workspace = chosen ? resolvePath(typedIn, chosen) : usualWorkspace(host);
  // A server's users are remote, so it ignores the folder that it was started in.
  const usualCwd = IS_INSTALLED && command.name() !== "server" ? typedIn : join(workspace, "files");
  const envFolders = scriptFolder ? [workspace, scriptFolder] : [workspace];
  const inFull = (id: string) =>
    (flags.provider ?? "anthropic") === "anthropic" ? fullModelName(id.trim()) : id;
  const named = flags.model ? parseModel(inFull(flags.model)) : {};
  const [model, thinking] = [named.model, flags.thinking ?? named.thinking];
  const existing = (path: string) => existingPath(resolvePath(typedIn, path));
  const isFile = (word: string) => /^@\S/.test(word) && isAttachment(word, typedIn);
  const inTypedFolder = (id: string) => (/[/\\]|\.jsonl$/.test(id) ? resolvePath(typedIn, id) : id);
  return {
    ...flags,
    ...picked,
    typedIn,
    extensions: flags.extension ?? [],
    findsExtensions: flags.extensions,
    skill: flags.skill?.map(existing),
    promptTemplate: flags.promptTemplate?.map(existing),
    models: flags.models?.map(inFull),
    lastingFlags: flagsAsGiven(
      [program, command],
      [...CHAT_FLAGS, ...definitions.flatMap(({ oneTimeFlags = [] }) => oneTimeFlags)],
    ),
    model,
    thinking,
    llm: { provider: flags.provider, model, thinking, compact_threshold: flags.compactThreshold },
    ...command.opts<Pick<Options, "json" | "chat" | "as" | "logsIn">>(),
    command: command.name(),
    message: command.args.filter((word) => !isFile(word)).join(" "),
    files: command.args.filter(isFile).map((word) => resolvePath(typedIn, word.slice(1))),
    session: flags.session && inTypedFolder(flags.session),
    fork: flags.fork && inTypedFolder(flags.fork),
    print: flags.print || flags.mode !== undefined,
    workspace,
    cwd: flags.cwd ? existingFolder(resolvePath(typedIn, flags.cwd)) : usualCwd,
    definitions,
    envFiles: envFolders.map((folder) => join(folder, ".env")),
    now: host.now ?? (() => new Date()),
    sleep:
      host.sleep ?? ((milliseconds, signal) => setTimeout(milliseconds, undefined, { signal })),
  };
}

/** A checkout's workspace is inside the checkout, so a learner's experiments stay there. */
function usualWorkspace({ env }: Host): string {
  return IS_INSTALLED ? join(env.HOME || homedir(), ".brine") : join(PACKAGE_FOLDER, ".workspace");
}

/** `"@ann says hello"` is a message, unless there really is a file of that name. */
function isAttachment(word: string, folder: string): boolean {
  return !/\s/.test(word) || existsSync(resolvePath(folder, word.slice(1)));
}

function typedWords(host: Host): string[] {
  const words = host.argv.slice(2);
  // npm needs a `--` before a script's flags. pnpm does not, and passes one on if it is there.
  const strayDashes =
    host.env.npm_lifecycle_event?.replace(/^serve$/, "server") === words[0] && words[1] === "--";
  return strayDashes ? words.toSpliced(1, 1) : words;
}

/** A subcommand that is already declared, for a feature to add a flag to. */
export function subcommandOf(program: Command, name: string): Command | undefined {
  return program.commands.find((command) => command.name() === name);
}
