// What the learner reads after a run.

import type { ChalkInstance } from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Attempt, Verdict } from "./attempt.ts";
import { lineOfFunction } from "./blanks.ts";
import { functionsOf } from "./definition.ts";
import type { Stage } from "./format.ts";

const MOST_LOG_LINES = 40;

export interface View {
  chalk: ChalkInstance;
  width: number;
  /** Give a path that works from where the command was typed. */
  inSource(path: string): string;
  inStep(path: string): string;
}

/** Wraps text that starts after a marker, such as "  - ". */
export function hanging(marker: string, text: string, { width }: View): string {
  const lines = wrapAnsi(text, width - marker.length).split("\n");
  return marker + lines.join(`\n${" ".repeat(marker.length)}`);
}

export function renderVerdict(attempt: Attempt, verdict: Verdict, view: View): string[] {
  const { failure } = verdict;
  if (failure && !failure.test) {
    const heading = view.chalk.red("The code does not load, so no stage has run.");
    return [heading, renderFailure(verdict, view), ...renderLogs(verdict, view)];
  }
  const stage = attempt.stages[verdict.passed];
  const progress = renderProgress(attempt.stages, verdict.passed, view);
  if (!stage) return [progress, ...renderLogs(verdict, view)];
  return [
    progress,
    renderTask(stage, verdict.passed, attempt, view),
    renderPlaces(stage, attempt, view),
    renderTests(stage, verdict, view),
    renderFailure(verdict, view),
    ...renderLogs(verdict, view),
  ];
}

export function renderHints({ hints }: Stage, shown: number, view: View): string[] {
  const lines = hints.slice(0, shown).map((hint, index) => {
    return view.chalk.yellow(hanging(`Hint ${index + 1} of ${hints.length}: `, hint, view));
  });
  return lines.length > 0 ? [lines.join("\n")] : [];
}

function renderProgress(stages: Stage[], passed: number, { chalk }: View): string {
  const lines = stages.map(({ title }, index) => {
    const label = `${index + 1}. ${title}`;
    if (index < passed) return `${chalk.green("✓")} ${label}`;
    return index === passed ? chalk.bold(`→ ${label}`) : chalk.dim(`  ${label}`);
  });
  return lines.join("\n");
}

function renderTask(stage: Stage, index: number, { stages }: Attempt, view: View): string {
  const want = wrapAnsi(`Stage ${index + 1} of ${stages.length}: ${stage.want}`, view.width);
  const details = (stage.details ?? []).map((detail) => hanging("  - ", detail, view));
  return [view.chalk.bold(want), ...details].join("\n");
}

function renderPlaces(stage: Stage, { source }: Attempt, view: View): string {
  const lines = functionsOf([stage]).map(({ file, name }) => {
    const line = lineOfFunction(source[file] ?? "", name);
    return `Edit ${view.chalk.cyan(view.inSource(line ? `${file}:${line}` : file))}  ${name}`;
  });
  return lines.join("\n");
}

function renderTests({ title }: Stage, { tests, failure }: Verdict, view: View): string {
  const { chalk } = view;
  const own = tests.filter(({ stage }) => stage === title);
  const lines = own.map((test) => {
    if (test === failure?.test) return chalk.red(hanging("  ✗ ", test.name, view));
    if (test.passed) return hanging("  ✓ ", test.name, view).replace("✓", chalk.green("✓"));
    return chalk.dim(hanging("  · ", test.name, view));
  });
  return lines.join("\n");
}

function renderFailure({ failure }: Verdict, view: View): string {
  const { chalk } = view;
  if (!failure) return "This stage's tests did not run. `pnpm steps check` says why.";
  const { kind, message, sourceLine, testLine } = failure;
  if (kind === "not written") return `${message.replace(/ in src\/.*/, "")}.`;
  const coloured = message.replace(/^-.*/gm, (line) => chalk.green(line));
  const lines = [coloured.replace(/^\+.*/gm, (line) => chalk.red(line))];
  if (sourceLine) lines.push(`At ${chalk.cyan(view.inSource(sourceLine))}`);
  if (testLine) lines.push(chalk.dim(`The test is at ${view.inStep(testLine)}`));
  return lines.join("\n");
}

/** What the failing test printed, or if it printed nothing, what the others did. */
function renderLogs({ logs, failure }: Verdict, { chalk }: View): string[] {
  const own = logs.filter(({ test }) => failure?.test && test === failure.test);
  const lines = (own.length > 0 ? own : logs).flatMap(({ text }) => text.split("\n"));
  if (lines.length === 0) return [];
  const heading = `Your code printed${own.length > 0 ? ", in that test" : ""}:`;
  const shown = lines.slice(0, MOST_LOG_LINES).map((line) => `${chalk.dim("│")} ${line}`);
  const more = lines.length > MOST_LOG_LINES ? [chalk.dim("│ … and more")] : [];
  return [[heading, ...shown, ...more].join("\n")];
}
