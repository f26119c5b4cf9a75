// The learner's copy of a step: `my-work/01-tools/`, which git ignores.

import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { StepsError } from "../steps/errors.ts";
import { inspect, parseJson, readText } from "../steps/files.ts";
import type { Source } from "./definition.ts";

const STATE = ".exercise.json";

const stateSchema = z.object({
  /** A hash of each file of the step's source, as it was when the copy was made. */
  origin: z.record(z.string(), z.string()),
  /** How many hints have been shown, by the stage's title. */
  hints: z.record(z.string(), z.number()),
});
export type State = z.infer<typeof stateSchema>;

export function copyFolderOf(step: string): string {
  return join(dirname(step), "my-work", basename(step));
}

/** It gets no package.json, because pnpm would then find no steps from inside it. */
export function createCopy(step: string, empty: Source, solution: Source): void {
  const copy = copyFolderOf(step);
  writeSource(copy, empty);
  for (const path of ["default_workspace", "tsconfig.json"]) {
    if (!existsSync(join(step, path))) continue;
    cpSync(join(step, path), join(copy, path), { recursive: true });
  }
  writeState(copy, { origin: hashes(solution), hints: {} });
}

export function writeSource(folder: string, source: Source): void {
  for (const [path, code] of Object.entries(source)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), code);
  }
}

/** Lets Node and an editor find the step's libraries. The link breaks if the course is moved. */
export function linkLibraries(step: string, folder: string): void {
  const link = join(folder, "node_modules");
  if (existsSync(link)) return;
  rmSync(link, { force: true });
  symlinkSync(join(step, "node_modules"), link, "junction");
}

/** Moves the copy to the first free name, and returns that. */
export function setAside(copy: string): string {
  let number = 1;
  while (inspect(`${copy}-attempt-${number}`)) number++;
  renameSync(copy, `${copy}-attempt-${number}`);
  return `${copy}-attempt-${number}`;
}

export function readState(copy: string): State {
  const file = join(copy, STATE);
  const text = readText(file);
  if (text === undefined) return { origin: {}, hints: {} };
  const state = stateSchema.safeParse(parseJson(text, file));
  if (state.success) return state.data;
  throw new StepsError(`${file} is damaged. Delete it: it holds none of your work.`);
}

export function writeState(copy: string, state: State): void {
  writeFileSync(join(copy, STATE), `${JSON.stringify(state, null, 2)}\n`);
}

/** The step's files that have been changed, added or removed since the copy was made. */
export function changedSince({ origin }: State, solution: Source): string[] {
  if (Object.keys(origin).length === 0) return [];
  const now = hashes(solution);
  return Object.keys({ ...origin, ...now }).filter((path) => origin[path] !== now[path]);
}

function hashes(source: Source): Record<string, string> {
  const hash = (code: string) => createHash("sha256").update(code).digest("hex").slice(0, 16);
  return Object.fromEntries(Object.entries(source).map(([path, code]) => [path, hash(code)]));
}
