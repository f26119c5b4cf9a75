// Reads a step's exercise, and makes its source as it is before a given stage.

import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StepsError } from "../steps/errors.ts";
import { pathFrom } from "../steps/files.ts";
import { type Blank, emptyFunctions } from "./blanks.ts";
import type { Exercise, Stage } from "./format.ts";

export const DEFINITION = "exercise/exercise.ts";
export const TESTS = "exercise/stages.test.ts";

/** The text of each TypeScript file under `src/`, by its path from the step's folder. */
export type Source = Record<string, string>;

export async function loadExercise(step: string): Promise<Exercise> {
  const missing = [DEFINITION, TESTS].find((path) => !existsSync(join(step, path)));
  if (missing) throw new StepsError(`${join(step, missing)} is missing.`);
  const { exercise } = await import(pathToFileURL(join(step, DEFINITION)).href);
  if (Array.isArray(exercise?.stages)) return exercise;
  throw new StepsError(`${DEFINITION} must export \`exercise\`, an object with \`stages\`.`);
}

export function readSource(folder: string): Source {
  const entries = globSync("src/**/*.ts", { cwd: folder, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const paths = files.map((file) => pathFrom(folder, join(file.parentPath, file.name)));
  const read = (path: string) => new TextDecoder().decode(readFileSync(join(folder, path)));
  return Object.fromEntries(paths.sort().map((path) => [path, read(path).replace(/\r\n/g, "\n")]));
}

export function functionsOf(stages: Stage[]): { file: string; name: string }[] {
  const files = stages.flatMap((stage) => Object.entries(stage.write));
  return files.flatMap(([file, names]) => names.map((name) => ({ file, name })));
}

/** The source with the functions of the first `written` stages left in, and the others emptied. */
export function sourceAfter(written: number, stages: Stage[], solution: Source): Source {
  const source = { ...solution };
  for (const file of new Set(functionsOf(stages).map(({ file }) => file))) {
    const code = solution[file];
    if (code === undefined) throw new StepsError(`There is no file ${file}.`);
    const blanks: Blank[] = [];
    for (const name of new Set(stages.flatMap((stage) => stage.write[file] ?? []))) {
      const own = [...stages.entries()].filter(([, stage]) => stage.write[file]?.includes(name));
      if (own.some(([index]) => index < written)) continue;
      blanks.push({ name, notes: own.map(([index, { want }]) => `Stage ${index + 1}: ${want}`) });
    }
    if (blanks.length > 0) source[file] = emptyFunctions(file, code, blanks);
  }
  return source;
}
