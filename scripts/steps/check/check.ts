// `steps check`: runs every check and reports all the faults together.

import { join } from "node:path";
import type { ChalkInstance } from "chalk";
import { findStep, listSteps, type Step } from "../course.ts";
import { readText } from "../files.ts";
import { parseBlocks } from "../markdown.ts";
import { checkMirror } from "../mirror.ts";
import { hasProduct } from "../product.ts";
import { checkBoundary } from "./boundary.ts";
import { checkBrowserCode } from "./browser-code.ts";
import { checkBudgets } from "./budgets.ts";
import { checkExcerpts } from "./excerpts.ts";
import { checkExercises } from "./exercises.ts";
import type { Fault } from "./fault.ts";
import { checkCoreNames, checkImports } from "./imports.ts";
import { checkInheritedTests } from "./inherited-tests.ts";
import { checkLayers } from "./layers.ts";
import { checkNewFilesLinked, checkProductTable } from "./lesson-links.ts";
import { checkLinks, manualPages } from "./links.ts";
import { createScanner, type Scanner } from "./references.ts";
import { checkShape } from "./shape.ts";
import { checkUnused } from "./unused.ts";
import { checkVersions } from "./versions.ts";

interface CheckOptions {
  step?: string;
  quick?: boolean;
}

export async function check(root: string, options: CheckOptions): Promise<Fault[]> {
  const allSteps = listSteps(root);
  const only = options.step === undefined ? undefined : findStep(allSteps, options.step);
  const steps = only ? [only] : allSteps;
  const pages = [
    ...steps.map((step) => `${step.name}/README.md`),
    ...(only ? [] : manualPages(root)),
  ];
  const scan = createScanner();

  const product = steps.find(hasProduct);
  const versionFaults = checkVersions(root, allSteps);
  // That check also reports a package.json which cannot be read.
  const mayMirror = product && versionFaults.length === 0;

  const faults = [
    ...steps.flatMap((step) => [...checkLesson(step), ...checkCode(step, scan)]),
    ...checkBudgets(steps, !only),
    ...pages.flatMap((page) => [...checkLinks(root, page)]),
    ...versionFaults.filter(({ file }) => !only || file.startsWith(only.name)),
    ...(mayMirror ? checkMirror(root, product) : []),
  ];
  // A fault in a step's program would only be reported again by its exercise.
  const sound = steps.filter(({ name }) =>
    faults.every(({ file }) => file !== `${name}/package.json` && !file.startsWith(`${name}/src/`)),
  );
  if (options.quick) return [...faults, ...(await checkExercises(sound, true))];
  const slow = await Promise.all([checkUnused(root, only), checkExercises(sound)]);
  return [...faults, ...slow.flat()];
}

function* checkLesson(step: Step): Generator<Fault> {
  const text = readText(join(step.folder, "README.md"));
  if (text === undefined) {
    yield {
      file: `${step.name}/README.md`,
      cause: "The step has no lesson.",
      fix: "Write it; docs/steps-tool.md gives the shape.",
    };
    return;
  }
  const lesson = parseBlocks(text);
  yield* checkShape(step, lesson);
  yield* checkExcerpts(step, lesson);
  yield* checkProductTable(step, lesson);
  yield* checkNewFilesLinked(step, lesson);
}

function* checkCode(step: Step, scan: Scanner): Generator<Fault> {
  const found = scan(step);
  yield* found.faults;
  yield* checkBoundary(step, found.references);
  yield* checkImports(step, found);
  yield* checkCoreNames(step);
  yield* checkLayers(step, found.references);
  yield* checkBrowserCode(step, found);
  yield* checkInheritedTests(step);
}

export function renderReport(faults: Fault[], chalk: ChalkInstance): string {
  if (faults.length === 0) return chalk.green("No faults.");
  const entries = faults.map(({ file, line, cause, fix }) => {
    const place = chalk.bold(line ? `${file}:${line}` : file);
    return `${place}\n  ${cause.replaceAll("\n", "\n    ")}\n  Fix: ${fix}`;
  });
  const total = faults.length === 1 ? "1 fault." : `${faults.length} faults.`;
  return [...entries, chalk.red(total)].join("\n\n");
}
