// The command line of `pnpm --filter NN exercise`. pnpm runs it in the step's folder.

import { Chalk } from "chalk";
import { Command, Option } from "commander";
import { messageOf } from "../steps/errors.ts";
import { type Context, prepareCopy, runCopy, runSolution, startCopy } from "./commands.ts";
import { loadExercise } from "./definition.ts";
import { watch } from "./watch.ts";

const WIDEST = 100;

// Node warns that its own TypeScript parser is experimental, which is no concern of the learner's.
process.removeAllListeners("warning");

async function openStep(): Promise<Context> {
  const step = process.cwd();
  return {
    step,
    exercise: await loadExercise(step),
    typedIn: process.env.INIT_CWD ?? step,
    chalk: new Chalk({ level: process.stdout.isTTY && !process.env.NO_COLOR ? 1 : 0 }),
    width: Math.min(process.stdout.columns || WIDEST, WIDEST),
  };
}

const program = new Command("pnpm --filter NN exercise")
  .description(
    "Write the heart of this step yourself, a stage at a time, in a copy under my-work/.",
  )
  .showHelpAfterError()
  .enablePositionalOptions()
  .option("--hint", "show one more hint for the stage that you are on")
  .option("--watch", "run again whenever you save")
  .option("--reset", "start again; the old attempt is kept")
  .addOption(
    new Option("--solution", "run the stages on the step's own source").conflicts([
      "hint",
      "watch",
      "reset",
    ]),
  )
  .action(async (flags: Partial<Record<"hint" | "watch" | "reset" | "solution", boolean>>) => {
    // A clean exit runs the "exit" listener that stops the tests.
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => process.exit(1));
    const context = await openStep();
    const notes = flags.solution ? [] : prepareCopy(context, flags.reset);
    if (flags.watch) await watch(context, notes, flags.hint ?? false);
    for (const note of notes) console.log(`${note}\n`);
    const result = await (flags.solution ? runSolution : runCopy)(context);
    console.log(result.render({ hint: flags.hint }).join("\n\n"));
    if (!result.succeeded) process.exitCode = 1;
  });

for (const [names, description] of [
  [["chat"], "chat with what you have built; flags are passed on"],
  [["server", "serve"], "run your server, from step 06 on; flags are passed on"],
] as const) {
  const [name, ...aliases] = names;
  program
    .command(name)
    .aliases(aliases)
    .description(description)
    .helpOption(false)
    .allowUnknownOption()
    .argument("[flags...]")
    .action(async (flags: string[]) => {
      const [own] = Object.keys(program.opts());
      if (own) program.error(`--${own} cannot be used with ${name}.`);
      const context = await openStep();
      for (const note of prepareCopy(context)) console.error(note);
      process.exitCode = await startCopy(context, [name, ...flags]);
    });
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
