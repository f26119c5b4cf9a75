// The command line of `pnpm evals`.

import { existsSync } from "node:fs";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { DEFINITIONS } from "../src/app.ts";
import { type Options, parseArguments } from "../src/cli/arguments.ts";
import { positive } from "../src/lib/flag-parsers.ts";
import type { Host } from "../src/lib/host.ts";
import { quietHost } from "../src/terminal/quiet.ts";
import { MOST_REPEATS } from "./baseline.ts";
import type { Cap } from "./spending.ts";

export type Process = Pick<Host, "argv" | "env" | "stdout" | "stderr" | "cwd">;

export interface Flags extends Cap {
  words: string[];
  workspace?: string;
  agent?: string;
  model?: string;
  practice: boolean;
  repeat: number;
  concurrency: number;
  timeout: number;
  save: boolean;
  baseline?: string;
  results?: string;
  unsandboxed: boolean;
  list: boolean;
}

/** Returns "help" or "wrong" if it has printed the help or an error. */
export function parseFlags(host: Process): Flags | "help" | "wrong" {
  const program = new Command("pnpm evals")
    .description("Run tasks against your own model, and compare the result with a saved run.")
    .argument("[words...]", "only the tasks whose name holds one of these")
    .option("-w, --workspace <folder>", "whose instructions, model and key to use", nonEmpty)
    .option("-a, --agent <id>", "which agent", nonEmpty)
    .option("--model <id>", "[provider/]id[:level], in place of the workspace's", nonEmpty)
    .option("--practice", "use the practice model, which needs no key and fails every task", false)
    .option("--repeat <n>", "runs of each task", upTo(MOST_REPEATS), 3)
    .option("--concurrency <n>", "runs at once", upTo(16), 2)
    .option("--timeout <seconds>", "for one run", upTo(86_400), 600)
    .option("--max-usd <dollars>", "the spending cap", dollars, 10)
    .option("--max-tokens <n>", "the cap for a model with no price", positive, 4_000_000)
    .option("--save", "save this run as the baseline, unless it has regressed", false)
    .option("--baseline <file>", "the saved run (default: evals/baseline.json)", nonEmpty)
    .option("--results <folder>", "where transcripts go (default: evals/results)", nonEmpty)
    .option("--unsandboxed", "let the model run any command as you, with no sandbox", false)
    .option("--list", "list the tasks, and run none", false)
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
    })
    .exitOverride();
  // npm needs a `--` before a script's flags. pnpm does not, and passes one on if it is there.
  const typed = host.argv.slice(2).filter((each) => each !== "--");
  try {
    program.parse(typed, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? "help" : "wrong";
    throw error;
  }
  return { ...program.opts<Omit<Flags, "words">>(), words: program.args };
}

/** Finds the workspace and the .env files as the product's own command does. */
export function productOptions(host: Process, { workspace }: Flags): Options {
  const argv = ["node", "evals", ...(workspace ? [`--workspace=${workspace}`] : [])];
  const options = parseArguments(Object.assign(quietHost(host), { argv }), DEFINITIONS);
  if (typeof options === "number") throw new Error("--workspace must name a folder.");
  // A mistyped path would otherwise measure the default files.
  if ((workspace || host.env.BRINE_WORKSPACE) && !existsSync(options.workspace)) {
    throw new Error(`There is no workspace ${options.workspace}. Check the path.`);
  }
  return options;
}

function upTo(most: number) {
  return (text: string): number => {
    if (positive(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be at most ${most}.`);
  };
}

function dollars(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, such as 2.50.");
}

/** An empty value, as from an unset variable, must not silently mean the default. */
function nonEmpty(text: string): string {
  if (text.trim() && !text.startsWith("-")) return text;
  throw new InvalidArgumentError("Its value is missing.");
}
