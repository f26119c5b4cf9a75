// The command line: which flags exist, and what they come to.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Command, CommanderError, Option } from "commander";
import type { Role } from "../../../src/core/sender.ts";
import type { Definition } from "../base/definition.ts";
import { type Choices, type LlmSettings, parseModel, THINKING_LEVELS } from "../config/config.ts";
import { fullModelName } from "../core/model-names.ts";
import { PROVIDER_NAMES } from "../core/providers.ts";
import { collect, commaList, existingFolder, existingPath, positive } from "../lib/flag-parsers.ts";
import { flagsAsGiven, withValuesJoined } from "../lib/flag-values.ts";
import type { Host } from "../lib/host.ts";
import { IS_INSTALLED, ownVersion, PACKAGE_FOLDER } from "../lib/installation.ts";
import { didYouMean, isNearMiss } from "../lib/nearest.ts";
import { withOurFlags } from "../lib/other-flags.ts";
import { resolvePath } from "../lib/paths.ts";
import type { Terminal } from "../terminal/terminal.ts";

const SESSION_FLAGS = ["continue", "resume", "session", "fork", "name", "print", "mode"] as const;
const MODES = ["text", "json", "rpc"] as const;

interface Flags {
  workspace?: string;
  agent?: string;
  model?: string;
  thinking?: Choices["thinking"];
  models?: string[];
  provider?: Choices["provider"];
  retry: boolean;
  compactThreshold?: number;
  practice?: boolean;
  trace?: boolean;
  traceJson?: boolean;
  cwd?: string;
  yes?: boolean;
  tools?: string[];
  excludeTools?: string[];
  builtinTools: boolean;
  skills: boolean;
  skill?: string[];
  promptTemplates: boolean;
  promptTemplate?: string[];
  systemPrompt?: string;
  appendSystemPrompt?: string[];
  useTheme?: string;
  sessionDir?: string;
  contextFiles: boolean;
  trust?: boolean;
  extension?: string[];
  continue?: boolean;
  resume?: boolean;
  session?: string | false;
  fork?: string;
  name?: string;
  print?: boolean;
  mode?: (typeof MODES)[number];
}

export interface Options extends Flags {
  workspace: string;
  cwd: string;
  /** The base, and each feature. */
  definitions: Definition[];
  /** The `.env` files to read. An earlier one wins, and the real environment beats them all. */
  envFiles: string[];
  /** What the flags say of the model. */
  llm: LlmSettings;
  now(): Date;
  sleep: NonNullable<Host["sleep"]>;
  command: string;
  /** The words after the command, and the `@files` among them. */
  message: string;
  files: string[];
  /** The packages and extensions that are for this run only, as they were typed. */
  extensions: string[];
  /** False with --no-extensions, which leaves only those. */
  findsExtensions: boolean;
  /** The system prompt as a program gives it, which is never taken for the name of a file. */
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
  /** The folder from which a typed path is meant. */
  typedIn: string;
  /** The work of a subcommand, if one was chosen. */
  run?: Run;
}

/** Returns the exit code. */
export type Run = (options: Options, terminal: Terminal) => Promise<number>;

/** Adds itself and its flags to the program. Its action calls `choose` with the work to do. */
export type Subcommand = (program: Command, choose: (run: Run) => void) => void;

/** Returns the options, or an exit code when there is nothing to run (`--help`, a wrong flag). */
export function parseArguments(
  host: Host,
  definitions: Definition[],
  more?: Subcommand,
): Options | number {
  const program = new Command("brine")
    .description("A personal AI agent.")
    .version(ownVersion(), "-v, --version")
    .option("-w, --workspace <folder>", "where config and agents are kept")
    .option("-a, --agent <id>", "the agent to talk to")
    .option("--model <[provider/]id[:level]>", "the model to use, whatever the config says")
    .addOption(new Option("--thinking <level>", "how hard it thinks").choices(THINKING_LEVELS))
    .option("--models <a,b>", "the models that /model offers, and Ctrl-P cycles through", commaList)
    .addOption(new Option("--provider <name>", "whose model --model is").choices(PROVIDER_NAMES))
    .option("--compact-threshold <tokens>", "summarise when a request grows past this", positive)
    .option("--no-retry", "let a failed call to the model fail at once")
    .option("--practice", "use the practice model, which needs no key")
    .option("--trace", "show each request and reply, with token counts")
    .option("--trace-json", "print the JSON body of each request, as it is sent")
    .option("--cwd <folder>", "where tools work")
    .option("--yes", "allow the tool calls that would ask first")
    .option("-t, --tools <a,b>", "offer only these tools; * matches any text", commaList)
    .option("--exclude-tools <a,b>", "do not offer these (also -xt)", commaList)
    .option("--no-builtin-tools", "offer only extensions' and MCP tools (also -nbt; -nt for none)")
    .option("--no-context-files", "do not read a project's AGENTS.md or CLAUDE.md (also -nc)")
    .option("--system-prompt <text|file>", "use this in place of the agent's own prompt")
    .option("--append-system-prompt <text|file>", "add this to the agent's own prompt", collect)
    .option("--trust", "use the project's settings, skills and extensions, for this run")
    .option("--no-trust", "do not use them, for this run")
    .option("-e, --extension <source>", "use this extension or package, for this run", collect)
    .option("--no-extensions", "use no extension but those of -e (also -ne)")
    .option("--skill <path>", "use this skill or folder of skills, for this run", collect)
    .option("--no-skills", "use no skill but those of --skill (also -ns)")
    .option("--prompt-template <path>", "use this template or folder, for this run", collect)
    .option("--no-prompt-templates", "use no other template (also -np)")
    .option("--use-theme <name|file>", "the terminal's colours, for this run")
    .addOption(choice("-c, --continue", "continue the latest session"))
    .addOption(choice("-r, --resume", "pick a session to continue"))
    .addOption(choice("--session <id>", "continue the session with this id, name or path"))
    .addOption(choice("--fork <id>", "continue in a copy of that session"))
    .option("--no-session", "do not save this chat")
    .option("--session-dir <folder>", "where sessions are kept, whatever the config says")
    .option("-n, --name <name>", "give the session a name")
    .option("-p, --print", "answer one message, and exit")
    .addOption(new Option("--mode <mode>", "what -p prints, or rpc for JSON lines").choices(MODES))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
    })
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();
  const chat = program
    .command("chat", { isDefault: true })
    .description("talk to an agent (the default)")
    .argument("[message...]", "a first message, and @files to attach to it");
  program
    .command("sessions")
    .description("list the stored sessions, newest first")
    .argument("[query...]", "only those that mention this")
    .option("--json", "as JSON");
  program
    .command("server")
    .description("answer on the chat platforms in the config, until stopped")
    .option("--chat", "add this terminal as one more channel")
    .addOption(
      new Option("--as <role>", "chat with less than the owner's rights")
        .choices(["user", "admin"])
        .implies({ chat: true }),
    );

  const picked: { run?: Run } = {};
  for (const declare of [more, ...definitions.map(({ cli }) => cli)]) {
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
  if (!flags.print && !flags.mode && !host.argv.includes("chat")) refuseMistyped(program, chat);
  if (flags.session === "" || flags.fork === "")
    throw new Error("The session id is empty. Give one.");
  const forOneChat = SESSION_FLAGS.find((name) => flags[name] !== undefined);
  if (command.name() === "server" && forOneChat) {
    throw new Error(`--${forOneChat} is for a single chat, and does not go with server.`);
  }
  if (flags.mode === "rpc" && (command !== chat || chat.args.length > 0 || flags.resume)) {
    throw new Error("--mode rpc takes no message, command or --resume. Send it commands on stdin.");
  }
  // A package script runs in its package's folder, which is not where the command was typed.
  const scriptFolder = host.env.npm_lifecycle_event ? host.env.INIT_CWD : undefined;
  const typedIn = scriptFolder ?? host.cwd();
  const chosen = flags.workspace || host.env.BRINE_WORKSPACE;
  const workspace = chosen ? resolvePath(typedIn, chosen) : usualWorkspace(host);
  // A server works for people who are elsewhere, so the folder that it was started in means nothing.
  const usualCwd = IS_INSTALLED && command.name() !== "server" ? typedIn : join(workspace, "files");
  const envFolders = scriptFolder ? [workspace, scriptFolder] : [workspace];
  const inFull = (id: string) =>
    (flags.provider ?? "anthropic") === "anthropic" ? fullModelName(id.trim()) : id;
  const { model, thinking } = flags.model ? parseModel(inFull(flags.model)) : {};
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
    lastingFlags: flagsAsGiven([program, command], [...SESSION_FLAGS, "scan"]),
    model,
    thinking: flags.thinking ?? thinking,
    llm: {
      provider: flags.provider,
      model,
      thinking: flags.thinking ?? thinking,
      compact_threshold: flags.compactThreshold,
    },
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

/** A checkout keeps to its own folder, so that a learner cannot harm anything else. */
function usualWorkspace({ env }: Host): string {
  return IS_INSTALLED ? join(env.HOME || homedir(), ".brine") : join(PACKAGE_FOLDER, ".workspace");
}

/** Words that name no command are a first message, but `sesions` was hardly meant for the model. */
function refuseMistyped(program: Command, chat: Command): void {
  const [word = ""] = chat.args;
  const names = program.commands.filter((other) => other !== chat).map((other) => other.name());
  if (!isNearMiss(word, names)) return;
  throw new Error(
    `There is no command "${word}".${didYouMean(word, names)} To send it as a message, put "chat" first.`,
  );
}

/** One of the ways to choose a session, which exclude each other. */
function choice(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const all = ["continue", "resume", "session", "fork"];
  return option.conflicts(all.filter((name) => name !== option.attributeName()));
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
