// Checks that each step is small enough to read, by the lines that a plain diff of src/ adds.

import { join } from "node:path";
import { diffLines } from "diff";
import type { Step } from "../course.ts";
import { readText } from "../files.ts";
import type { Fault } from "./fault.ts";

const BUDGETS: Record<string, number> = {
  "00": 300,
  "01": 450,
  "02": 250,
  "03": 300,
  "04": 250,
  "05": 350,
  "06": 600,
  "07": 300,
  "08": 350,
  "09": 300,
  "10": 450,
};
/** The median step must add fewer lines than this. It is also the budget of a step not listed. */
const USUAL = 300;
const FIX = "Handle fewer cases, or leave some to the product.";

export function* checkBudgets(steps: Step[], isWholeCourse: boolean): Generator<Fault> {
  const sizes: number[] = [];
  for (const step of steps) {
    const added = addedLines(step);
    const budget = BUDGETS[step.number] ?? USUAL;
    sizes.push(added);
    if (added <= budget) continue;
    const cause = `The step adds ${added} lines, and its budget is ${budget}.`;
    yield { file: `${step.name}/src`, cause, fix: FIX };
  }

  const median = medianOf(sizes);
  if (isWholeCourse && median >= USUAL) {
    const cause = `The median step adds ${median} lines, and must add under ${USUAL}.`;
    yield { file: ".", cause: `${cause} The steps add ${sizes.join(", ")}.`, fix: FIX };
  }
}

function addedLines(step: Step): number {
  const textIn = (side: Step | undefined, path: string) =>
    (side?.files.includes(path) && readText(join(side.folder, path))) || "";
  const changes = step.files
    .filter((path) => path.startsWith("src/"))
    .flatMap((path) => diffLines(textIn(step.previous, path), textIn(step, path)));
  return changes.reduce((sum, { added, count }) => sum + (added ? count : 0), 0);
}

function medianOf(numbers: number[]): number {
  const sorted = numbers.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
