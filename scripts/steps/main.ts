// The command line of `pnpm steps`, the tool that keeps the copies of the course alike.

import { resolve } from "node:path";
import { Chalk } from "chalk";
import { Command } from "commander";
import { scratchInMemory } from "../scratch.ts";
import { carry } from "./carry/carry.ts";
import { findRoot, findStep, listSteps } from "./course.ts";
import { showDiff } from "./diff.ts";
import type { Choices } from "./eject/eject.ts";
import { messageOf } from "./errors.ts";
import { mirror } from "./mirror.ts";
import { findProductStep } from "./product.ts";
import type { UpgradeOptions } from "./upgrade/upgrade.ts";

const root = () => findRoot(process.cwd());
// Unlike a bare write to stdout, console.log does not fail when `| head` closes the pipe.
const print = (text: string) => console.log(text);
const chalk = new Chalk({ level: process.stdout.isTTY && !process.env.NO_COLOR ? 1 : 0 });

// pnpm runs a script at the root, which may not be where the command was typed.
const fromUser = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

function addNames(list: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...list
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  ];
}

const program = new Command("pnpm steps").description(
  "Study and maintain the steps of the course.",
);

program
  .command("diff")
  .description("show how a step's src/ differs from that of the step before")
  .argument("<step>", "such as 4, 04 or 04-slash-commands")
  .argument("[path]", "show only this file or folder")
  .option("--all", "show all that a step inherits: tests, default workspace and package.json too")
  .action((step: string, path: string | undefined, { all }: { all?: boolean }) => {
    showDiff(findStep(listSteps(root()), step), { path, all }, print);
  });

program
  .command("new")
  .description("start the next step as a copy of the last one, without the product")
  .argument("<name>", "the new folder, such as 05-compaction")
  .action(async (name: string) => {
    const { newStep } = await import("./new.ts");
    newStep(root(), name, print);
  });

program
  .command("carry")
  .description("carry uncommitted changes through all later steps")
  .action(() => carry(root(), print));

program
  .command("mirror")
  .description("give the root package the product's command, files and dependencies")
  .action(() => {
    mirror(root(), findProductStep(listSteps(root())));
    print("package.json follows the product. Run `pnpm install`.");
  });

program
  .command("eject")
  .description("copy the product out as a project of its own")
  .argument("<folder>", "a new or empty folder, outside the course")
  .requiredOption("--name <name>", "of the package and its command, such as my-agent")
  .option("--without <features>", "leave these out, such as wechat,discord,team", addNames)
  .action(async (folder: string, choices: Choices) => {
    const { eject } = await import("./eject/eject.ts");
    eject(root(), fromUser(folder), choices, print);
  });

program
  .command("upgrade")
  .description("merge into a fork what has changed in the course since it was ejected")
  .argument("<folder>", "the fork, with all of its work committed")
  .option("--from <commit>", "the commit that it was ejected from, if it records none")
  .option("--without <features>", "leave these out too, from now on", addNames)
  .option("--with <features>", "bring back these, which were left out", addNames)
  .option("--no-install", "do not run `pnpm install` in the fork")
  .action(async (folder: string, options: UpgradeOptions) => {
    const { upgrade } = await import("./upgrade/upgrade.ts");
    if (!upgrade(root(), fromUser(folder), options, print)) process.exitCode = 1;
  });

program
  .command("removal")
  .description("eject forks without features, and check their types and tests")
  .argument("[features...]", "default: all of them")
  .action(async (names: string[]) => {
    const { tryRemoving } = await import("./removal.ts");
    if (!tryRemoving(findProductStep(listSteps(root())), names, print)) process.exitCode = 1;
  });

program
  .command("check")
  .description("check that lessons, steps and exercises agree")
  .argument("[step]", "check only this step")
  .option("--quick", "skip the slow parts: knip, and the exercises' tests")
  .action(async (step: string | undefined, { quick }: { quick?: boolean }) => {
    const { check, renderReport } = await import("./check/check.ts");
    Object.assign(process.env, scratchInMemory()); // The exercises' proof copies many small files.
    const faults = await check(root(), { step, quick });
    print(renderReport(faults, chalk));
    if (faults.length > 0) process.exitCode = 1;
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
