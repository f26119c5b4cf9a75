// What a Brine with some features offers, as its own help gives it.
import { expect } from "vitest";
import { chat } from "./brine.ts";
import { folder } from "./files.ts";

/** The flags, subcommands and slash commands that a user is shown. */
export async function wordsOfferedBy(definitions) {
  const helps = [["--help"], ["server", "--help"], ["init", "--help"]];
  const runs = await Promise.all(helps.map((args) => chat([], { args, definitions })));
  const help = runs.map(({ stdout }) => stdout).join("\n");
  const { stdout, code } = await chat(["/help"], { definitions, workspace: folder() });
  expect(code).toBe(0);
  const subcommands = runs[0].stdout.split("Commands:")[1].match(/(?<=^ {2})\w+/gm);
  return new Set([
    ...help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm),
    ...subcommands.map((name) => `brine ${name}`),
    ...stdout.match(/^\/[\w-]+/gm),
  ]);
}
