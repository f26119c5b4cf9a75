// Finds the steps of the course and the files that belong to each.

import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { StepsError } from "./errors.ts";
import { inspect } from "./files.ts";
import { knownPaths } from "./git.ts";
import { belongsToProduct } from "./product.ts";

export interface Step {
  /** "04" */
  number: string;
  /** "04-slash-commands" */
  name: string;
  folder: string;
  /** Those that git does not ignore, from the folder, as they were when the step was listed. */
  files: string[];
  previous: Step | undefined;
}

export type Print = (line: string) => void;

export function findRoot(start: string): string {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "pnpm-workspace.yaml"))) return folder;
  }
  throw new StepsError(`${start} is not inside the course. Run this from Brine's folder.`);
}

export function listSteps(root: string): Step[] {
  const names = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && /^\d\d-/.test(entry.name))
    .map((entry) => entry.name);
  const steps: Step[] = [];
  for (const name of names.sort()) {
    const folder = join(root, name);
    const files = listFiles(folder);
    // Switching branches can leave a folder behind that holds nothing but node_modules.
    if (files.length === 0) continue;
    steps.push({ number: name.slice(0, 2), name, folder, files, previous: steps.at(-1) });
  }
  return steps;
}

/** Accepts "4", "04" and "04-slash-commands". */
export function findStep(steps: Step[], wanted: string): Step {
  const name = wanted.replace(/^\.\/|\/$/g, "");
  const step = steps.find((step) => step.name === name || step.number === name.padStart(2, "0"));
  if (step) return step;
  const names = steps.map((step) => step.name).join(", ");
  throw new StepsError(`There is no step "${wanted}". Choose one of: ${names}.`);
}

/** The files on disk under a folder that git does not ignore, relative to that folder. */
export function listFiles(folder: string): string[] {
  return knownPaths(folder).filter((path) => {
    const stats = inspect(join(folder, path));
    return stats !== undefined && !stats.isDirectory();
  });
}

export function isExerciseOrDemo(path: string): boolean {
  return /^(exercise\/|demo\/|demo\.ts$)/.test(path);
}

/** A step's lesson, exercise, demo and product are its own; everything else passes on to the next. */
export function isInherited(path: string): boolean {
  return path !== "README.md" && !isExerciseOrDemo(path) && !belongsToProduct(path);
}
