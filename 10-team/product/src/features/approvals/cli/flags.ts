// The `approvals` command's flags, which match Pickle's. This file loads at every start: keep it light.

import { type Command, InvalidArgumentError, Option } from "commander";
import { type Subcommand, subcommandOf } from "../../../cli/arguments.ts";
import { collect } from "../../../lib/flag-parsers.ts";
import { COMMAND } from "../../../lib/name.ts";

const AFTER = ["--after <id>", "only the events after this one", wholeNumber, 0] as const;
const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Pickle's commands that Brine does not have, each with what to do instead. */
const ONLY_IN_PICKLE = {
  init: "A collection is made at its first write. To name one, use `approvals collections add`.",
  serve: `Run \`${COMMAND} server\`, which serves /api/v1.`,
  "migrate-sqlite": "Run that with Pickle, and then open the collection here.",
};

export interface Flags {
  collection?: string;
  json?: boolean | string;
  title?: string;
  message?: string;
  body?: string;
  bodyFile?: string;
  source?: string;
  kind?: string;
  priority?: string;
  responseType?: string;
  dedupeKey?: string;
  metadata?: string;
  context?: string;
  link?: string[];
  tag?: string[];
  attach?: string[];
  status?: string;
  limit?: number;
  after?: number;
  jsonFile?: string;
  responder?: string;
  outJson?: boolean;
  timeout?: number;
  poll?: number;
  setDefault?: boolean;
}

/** What was typed. `name` is the last command on the line: `ask`, or the `add` of `collections`. */
export interface Call {
  name: string;
  args: string[];
  flags: Flags;
}

export const approvalsCommand: Subcommand = (program, choose) => {
  const approvals = program
    .command("approvals")
    .description("ask for approval, and answer what was asked")
    .option("--collection <name|path>", "which inbox (default: approvals/ in the workspace)")
    .configureHelp({ showGlobalOptions: false })
    .addHelpText("afterAll", "\nAll of these take -w <workspace> and --collection <name|path>.");

  for (const [name, advice] of Object.entries(ONLY_IN_PICKLE)) {
    const command = approvals.command(`${name} [words...]`, { hidden: true }).allowUnknownOption();
    command.action(() => {
      throw new Error(`There is no \`approvals ${name}\`. ${advice}`);
    });
  }

  function add(usage: string, description: string, parent = approvals): Command {
    const command = parent.command(usage).description(description);
    return command.action(() => {
      const call = { name: command.name(), args: command.args, flags: command.optsWithGlobals() };
      choose(async (options, terminal) => {
        const { runApprovals } = await import("./run.ts");
        return await runApprovals(call, options, terminal);
      });
    });
  }

  withContent(add("ask", "make a request, and print its id"))
    .option("--source <name>", "who is asking", "agent")
    .option("--kind <kind>", "approval, choice, input, notice or message", "approval")
    .option("--priority <level>", "low, normal, high or urgent", "normal")
    .option("--response-type <type>", "the type of the answer", "pickle_response_approval")
    .option("--dedupe-key <key>", "if a pending request has this key, print that one instead")
    .option("--metadata <file>", "a JSON object of your own")
    .option("--context <file>", "a JSON object with cwd, repo and task")
    .option("--link <label=target>", "an address or a path (repeatable)", collect);
  withContent(add("message", "leave a message that needs only to be acknowledged"));
  add("inbox", "list requests, newest first")
    .alias("list")
    .option("--status <state>", "pending, answered, conflict, cancelled or all", "pending")
    .option("--limit <count>", "at most this many", wholeNumber)
    .option("--json", "as JSON");
  add("show <id>", "show a request; the end of an id is enough").option("--json", "as JSON");
  add("respond <id>", "answer a request")
    .option("--json <payload>", `the answer, such as '{"decision":"approve"}'`)
    .addOption(new Option("--json-file <file>", "the answer, from a file").conflicts("json"))
    .option("--responder <name>", "who is answering", "owner")
    .option("--out-json", "print the request as JSON");
  add("response <id>", "print the answer");
  add("wait <id>", "wait for the answer, and print it")
    .option("--timeout <time>", "give up after this long, such as 30s or 2h", duration)
    .option("--poll <time>", "how often to look (default: 1s)", duration);
  add("cancel <id>", "withdraw a request").option("--json", "print the request as JSON");
  add("events", "print what has happened, oldest first")
    .option(...AFTER)
    .option("--limit <count>", "at most this many", wholeNumber, 50);
  add("watch", "print events as they happen, until stopped").option(...AFTER);
  add("types", "list the types of request and response").option("--json", "as JSON");

  const collections = approvals.command("collections").description("name other inboxes");
  add("list", "list them; * marks the one in use", collections).option("--json", "as JSON");
  add("add <name> [path]", "name a folder, or make one in the workspace", collections).option(
    "--set-default",
    "and use it",
  );
  add("use <name>", "use this one when there is no --collection", collections);

  // Pickle has `approvals token`. If Brine has a `token` subcommand, offer it in both places.
  const token = subcommandOf(program, "token");
  if (!token) return;
  approvals.addCommand(token);
  token.parent = program;
};

function withContent(command: Command): Command {
  return command
    .requiredOption("--title <text>", "what it is about")
    .option("--message <text>", "one line more (default: the first line of the body)")
    .option("--body <text>", "the details, in Markdown")
    .addOption(new Option("--body-file <file>", "the details, from a file").conflicts("body"))
    .option("--tag <tag>", "a tag (repeatable)", collect)
    .option("--attach <file>", "a file to copy in (repeatable)", collect)
    .option("--json", "print the request as JSON");
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

function duration(text: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)?$/.exec(text.toLowerCase()) ?? [];
  if (amount) return Number(amount) * (MILLISECONDS[unit] ?? 0);
  throw new InvalidArgumentError("It must be a number with ms, s, m or h, such as 30s.");
}
