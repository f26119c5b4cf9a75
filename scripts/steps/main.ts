// The command line of `pnpm steps`, the tool that keeps the copies of the course alike.

import { Command } from "commander";
import { carry } from "./carry/carry.ts";
import { messageOf } from "./errors.ts";
import { findRoot } from "./git.ts";
import { newStep } from "./new.ts";

const root = () => findRoot(process.cwd());
const print = (line: string) => console.log(line);

const program = new Command("pnpm steps").description(
  "Study and maintain the steps of the course.",
);

program
  .command("new")
  .description("start the next step as a copy of the last one")
  .argument("<name>", "the new folder, such as 05-compaction")
  .action((name: string) => newStep(root(), name, print));

program
  .command("carry")
  .description("carry uncommitted changes through all later steps")
  .action(() => carry(root(), print));

try {
  await program.parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
