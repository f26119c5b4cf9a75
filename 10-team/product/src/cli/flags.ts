// Declares the flags and the built-in subcommands, and refuses those that do not go together.

import { Command, Help, Option } from "commander";
import { type Choices, THINKING_LEVELS } from "../config/config.ts";
import { PROVIDER_NAMES } from "../core/providers.ts";
import { collect, commaList, positive } from "../lib/flag-parsers.ts";
import type { Host } from "../lib/host.ts";
import { ownVersion } from "../lib/installation.ts";
import { COMMAND } from "../lib/name.ts";
import { didYouMean, isNearMiss } from "../lib/nearest.ts";

const SESSION_CHOICES = ["continue", "resume", "session", "fork"] as const;
/** The flags that apply to a single chat. `server` refuses them, and a restart does not repeat them. */
export const CHAT_FLAGS = [...SESSION_CHOICES, "name", "print", "mode"] as const;
const INIT_FLAGS = ["workspace", "provider", "model", "thinking", "yes"];
/** The flags that say whose files a command works on. */
const PLACE_FLAGS = ["workspace", "agent", "cwd", "trust", "sessionDir"];
const MODES = ["text", "json", "rpc"] as const;

export interface Flags {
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

export function createProgram(host: Host) {
  const program = new Command(COMMAND)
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
    .option("--no-builtin-tools", "offer only the tools that you added (also -nbt; -nt for none)")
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
    .addOption(sessionChoice("-c, --continue", "continue the latest session"))
    .addOption(sessionChoice("-r, --resume", "pick a session to continue"))
    .addOption(sessionChoice("--session <id>", "continue the session with this id, name or path"))
    .addOption(sessionChoice("--fork <id>", "continue in a copy of that session"))
    .option("--no-session", "do not save this chat")
    .option("--session-dir <folder>", "where sessions are kept, whatever the config says")
    .option("-n, --name <name>", "give the session a name")
    .option("-p, --print", "answer one message, and exit")
    .addOption(new Option("--mode <mode>", "what -p prints, or rpc for JSON lines").choices(MODES))
    .configureHelp({ showGlobalOptions: true, visibleGlobalOptions })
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

  return { program, chat };
}

/** Every command accepts the program's flags, but its help lists only those that can affect it. */
function visibleGlobalOptions(this: Help, command: Command): Option[] {
  const all = Help.prototype.visibleGlobalOptions.call(this, command);
  const isIn = (names: readonly string[], option: Option) => names.includes(option.attributeName());
  switch (command.name()) {
    case "chat":
      return all;
    case "server":
    case "doctor":
      return all.filter((option) => !isIn(CHAT_FLAGS, option));
    case "init":
      return all.filter((option) => isIn(INIT_FLAGS, option));
    default:
      return all.filter((option) => isIn(PLACE_FLAGS, option));
  }
}

/** One of the ways to choose a session, which exclude each other. */
function sessionChoice(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(SESSION_CHOICES.filter((name) => name !== option.attributeName()));
}

/** The checks that Commander cannot make. `command` is the subcommand that was chosen. */
export function refuseWrongUse(program: Command, command: Command, argv: string[]): void {
  const flags = program.opts<Flags>();
  const isChat = command.name() === "chat";
  if (isChat && !flags.print && !flags.mode && !argv.includes("chat")) {
    refuseMistypedCommand(program, command);
  }
  if (flags.session === "" || flags.fork === "") {
    throw new Error("The session id is empty. Give one.");
  }
  const forOneChat = CHAT_FLAGS.find((name) => flags[name] !== undefined);
  if (command.name() === "server" && forOneChat) {
    throw new Error(`--${forOneChat} is for a single chat, and does not go with server.`);
  }
  if (flags.mode === "rpc" && (!isChat || command.args.length > 0 || flags.resume)) {
    throw new Error("--mode rpc takes no message, command or --resume. Send it commands on stdin.");
  }
}

/** An unknown first word starts a message, unless it looks like a typo, such as `sesions`. */
function refuseMistypedCommand(program: Command, chat: Command): void {
  const [word = ""] = chat.args;
  const names = program.commands.filter((other) => other !== chat).map((other) => other.name());
  if (!isNearMiss(word, names)) return;
  throw new Error(
    `There is no command "${word}".${didYouMean(word, names)} To send it as a message, put "chat" first.`,
  );
}
