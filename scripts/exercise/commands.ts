// What `exercise` can do: run the stages on the learner's copy or on the solution, and start the copy.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { ChalkInstance } from "chalk";
import { StepsError } from "../steps/errors.ts";
import { pathFrom } from "../steps/files.ts";
import { judge } from "./attempt.ts";
import { NOT_WRITTEN } from "./blanks.ts";
import { functionsOf, readSource, sourceAfter } from "./definition.ts";
import type { Exercise } from "./format.ts";
import { hanging, renderHints, renderVerdict, type View } from "./report.ts";
import * as workingCopy from "./working-copy.ts";

export interface Context {
  /** The step's folder. */
  step: string;
  exercise: Exercise;
  /** Where the command was typed. */
  typedIn: string;
  chalk: ChalkInstance;
  width: number;
  limitMs?: number;
}

export interface Result {
  succeeded: boolean;
  /** Paragraphs, given how to ask for a hint. It shows one more each time `hint` is set. */
  render(options: { hint?: boolean; hintKey?: string }): string[];
}

const commandOf = ({ step }: Context) => `pnpm --filter ${basename(step).slice(0, 2)} exercise`;

function viewOf({ step, typedIn, chalk, width }: Context, folder: string): View {
  const inFolder = (base: string) => (path: string) => pathFrom(typedIn, join(base, path)) || ".";
  return { chalk, width, inSource: inFolder(folder), inStep: inFolder(step) };
}

/** Makes the copy if there is none, or if `reset` is set. Returns what to tell the learner. */
export function prepareCopy({ step, exercise, typedIn }: Context, reset = false): string[] {
  const copy = workingCopy.copyFolderOf(step);
  const notes: string[] = [];
  if (reset || !existsSync(copy)) {
    const solution = readSource(step);
    const empty = sourceAfter(0, exercise.stages, solution);
    if (existsSync(copy)) {
      notes.push(`Your last attempt is kept in ${pathFrom(typedIn, workingCopy.setAside(copy))}/`);
    }
    workingCopy.createCopy(step, empty, solution);
    const where = pathFrom(typedIn, copy) || ".";
    notes.push(
      `Your copy of the step is in ${where}/, with the functions that you will write empty.`,
    );
  }
  workingCopy.linkLibraries(step, copy);
  return notes.length > 0 ? [notes.join("\n")] : [];
}

export async function runCopy(context: Context): Promise<Result> {
  const { step, exercise, chalk } = context;
  const { stages, tryIt = "chat" } = exercise;
  const copy = workingCopy.copyFolderOf(step);
  const [view, command] = [viewOf(context, copy), commandOf(context)];
  const attempt = { step, stages, source: readSource(copy), solution: readSource(step) };
  const state = workingCopy.readState(copy);

  const deleted = Object.keys(state.origin).find((path) => !(path in attempt.source));
  if (deleted) {
    const advice = `Put it back, or start again with \`${command} --reset\`, which keeps this attempt.`;
    throw new StepsError(`${view.inSource(deleted)} is missing.\n${advice}`);
  }
  const verdict = await judge(attempt, context.limitMs);
  const stage = stages[verdict.passed];
  const hasLoaded = verdict.tests.length > 0;
  const outdated = workingCopy.changedSince(state, attempt.solution);

  function render({ hint = false, hintKey = `\`${command} --hint\`` }): string[] {
    const paragraphs = renderVerdict(attempt, verdict, view);
    if (!stage) {
      paragraphs.push(
        `${chalk.green.bold(`All ${stages.length} stages pass.`)}\n` +
          `Run what you built:        ${command} ${tryIt}\n` +
          `Compare with the course's: git diff --no-index ${view.inStep("src")} ${view.inSource("src")}`,
      );
    } else if (hasLoaded) {
      const shown = Math.min((state.hints[stage.title] ?? 0) + Number(hint), stage.hints.length);
      state.hints[stage.title] = shown;
      if (hint) workingCopy.writeState(copy, state);
      const answer = Object.keys(stage.write).map(view.inStep).join(" and ");
      const next =
        shown < stage.hints.length
          ? `${hintKey} gives ${shown > 0 ? "another" : "a"} hint.`
          : `That is the last hint. The course's answer is in ${answer}`;
      paragraphs.push(...renderHints(stage, shown, view), chalk.dim(next));
    }
    if (outdated.length > 0) {
      const note =
        `The step has changed since your copy was made (${outdated.join(", ")}), so the stages ` +
        `may not fit it. \`${command} --reset\` makes a fresh copy, and keeps this one.`;
      paragraphs.push(chalk.yellow(hanging("Note: ", note, view)));
    }
    return paragraphs;
  }
  return { succeeded: !stage, render };
}

export async function runSolution(context: Context): Promise<Result> {
  const { step, exercise, chalk } = context;
  const { stages } = exercise;
  const view = viewOf(context, step);
  const solution = readSource(step);
  const attempt = { step, stages, source: solution, solution };
  const verdict = await judge(attempt, context.limitMs);
  const succeeded = verdict.passed === stages.length;
  const paragraphs = renderVerdict(attempt, verdict, view);
  if (succeeded) {
    const files = new Set(functionsOf(stages).map(({ file }) => `  ${view.inStep(file)}`));
    const heading = chalk.green.bold(`The step's own source passes all ${stages.length} stages.`);
    paragraphs.push([`${heading} The answers are in:`, ...files].join("\n"));
  }
  return { succeeded, render: () => paragraphs };
}

/** Runs the copy's own `src/main.ts`, and returns its exit code. */
export async function startCopy(context: Context, args: string[]): Promise<number> {
  const copy = workingCopy.copyFolderOf(context.step);
  if (args[0] === "server" && !existsSync(join(context.step, "src/server"))) {
    throw new StepsError(`This step has no server. Run \`${commandOf(context)} chat\`.`);
  }
  const code = Object.values(readSource(copy)).join("\n");
  const empty = [...code.matchAll(new RegExp(`${NOT_WRITTEN}: (\\S+) in`, "g"))];
  if (empty.length > 0) {
    const names = empty.map(([, name]) => name).join(", ");
    console.error(context.chalk.yellow(`Still empty, and will throw if called: ${names}.`));
  }
  // Without BRINE_WORKSPACE the copy uses a workspace of its own, so a fault in it spoils no other.
  const env = { ...process.env, BRINE_WORKSPACE: undefined };
  const main = join(copy, "src/main.ts");
  const child = spawn(process.execPath, [main, ...args], { env, stdio: "inherit" });
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => child.kill(name));
  }
  const [exitCode] = await once(child, "exit");
  return exitCode ?? 1;
}
