// Flags of similar agents, such as Pi, that Brine spells differently or does not have.

import type { Command } from "commander";
import { COMMAND, NAME } from "./name.ts";

/** Pi's spellings. Commander cannot declare a short flag of several letters. */
const SPELLINGS = new Map([
  ["-nc", "--no-context-files"],
  ["-nbt", "--no-builtin-tools"],
  ["-nt", "--tools="],
  ["--no-tools", "--tools="],
  ["-xt", "--exclude-tools"],
  ["-ne", "--no-extensions"],
  ["-ns", "--no-skills"],
  ["-np", "--no-prompt-templates"],
  ["-na", "--no-trust"],
  ["--no-approve", "--no-trust"],
  ["--approve", "--trust"],
]);

/** Unsupported flags, each with what to do instead. */
const LACKING = new Map([
  ["--api-key", "Other users can read a command line, so put the key in .env or the environment."],
  ["--agent-dir", "Use --workspace."],
  ["--session-id", "Use --name for a new session, and --session to continue it."],
  ["--export", "Type /export in the session."],
  ["--list-models", "Type /model in a chat."],
  ["--theme", "Give the theme's file to --use-theme."],
  ["--no-themes", "A theme is used only if it is chosen, so leave the flag out."],
  ["--offline", `${NAME} looks for no updates as it starts, so leave the flag out.`],
  ["--verbose", "Use --trace."],
  ["--tui-mode", "There is no full-screen view, so leave the flag out."],
  ["--cli", `Run \`${COMMAND} chat\`.`],
]);

/** `words` must have each value joined to its flag, so that no value is taken for a flag. */
export function withOurFlags(words: string[], program: Command): string[] {
  const name = words.find((word) => !word.startsWith("-"));
  const commandNamed = (name?: string) => program.commands.find((each) => each.name() === name);
  const has = (command: Command | undefined, flag: string) =>
    command?.options.some(({ long }) => long === flag);
  const command = commandNamed(name);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.map((word, at) => {
    const [flag = ""] = word.split("=", 1);
    if (at >= end || has(command, flag) || command?.commands.length) return word;
    if (LACKING.has(flag)) throw new Error(`There is no ${flag} here. ${LACKING.get(flag)}`);
    if (has(commandNamed("server"), flag)) {
      throw new Error(`There is no ${flag} here. Run \`${COMMAND} server ${flag}\`.`);
    }
    return SPELLINGS.get(word) ?? word;
  });
}
