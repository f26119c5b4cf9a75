// `pnpm --filter NN demo`: plays the demo of the step in whose folder it is run.
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { Command } from "commander";
import { runCommand } from "./command.ts";
import { findLive } from "./live-model.ts";
import { loadDemo, play } from "./play.ts";
import { Screen } from "./screen.ts";

const SCRIPTED =
  "The program and its tools are real, and work in a temporary folder. The model is SCRIPTED: its " +
  "replies were written for this demo, and are filled in from what it is sent. The demo does the " +
  "typing. With --live and a key, a real model gets the same task.";
const LIVE =
  "A REAL model gets this task, and your key pays for it. Files are in a temporary folder.";
const ASKS =
  "You answer each question about a shell command. One that you allow can do all that you can.";
const REFUSES = "There is no terminal to ask at, so every shell command is refused.";
const LEGEND = "Lines behind ▌ and ┊ are the demo's own. Its token counts are estimates.";

interface Flags {
  live?: boolean;
  fast?: boolean;
  model?: string;
}

/** Reads the keyboard all the time, so that a line typed before a question cannot answer it. */
function personAtTerminal() {
  const lines = createInterface({ input: process.stdin, terminal: false });
  let answer: (line?: string) => void = () => {};
  let isGone = false;
  lines.on("line", (line) => answer(line));
  lines.on("close", () => {
    isGone = true;
    answer();
  });
  const ask = () =>
    new Promise<string | undefined>((resolve) => {
      answer = resolve;
      if (isGone) answer();
    });
  return { ask, [Symbol.dispose]: () => lines.close() };
}

async function watch({ fast, model, ...flags }: Flags): Promise<void> {
  const step = process.cwd();
  const demo = await loadDemo(step);
  if (model && !flags.live) throw new Error("--model chooses a real model, so it needs --live.");
  const live = flags.live ? findLive(step, process.env) : undefined;
  const { isTTY, columns } = process.stdout;
  const screen = new Screen({
    write: (text) => process.stdout.write(text),
    paced: isTTY && !fast,
    colour: isTTY && !process.env.NO_COLOR,
    columns,
    live: Boolean(live),
  });
  using person = live && isTTY && process.stdin.isTTY ? personAtTerminal() : undefined;
  const about = live ? `${LIVE} ${person ? ASKS : REFUSES}` : SCRIPTED;
  const keys = screen.paced ? "\nCtrl-C stops it, and --fast leaves out the pauses." : "";
  await screen.heading(`${basename(step)}: ${demo.title}`, `${about}\n${LEGEND}${keys}`);
  await play(step, demo, { screen, live, model, askPerson: person?.ask });
}

await runCommand(
  new Command("pnpm --filter NN demo")
    .description("Watch this step's program do a short task. It needs no key.")
    .option("--fast", "leave out the pauses")
    .option("--live", "give the task to a real model, with your key")
    .option("--model <id>", "the model that --live calls")
    .action(watch),
);
