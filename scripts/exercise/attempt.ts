// Judges a version of a step's source: can it load at all, and which stage does it reach?

import { stripTypeScriptTypes } from "node:module";
import { messageOf } from "../steps/errors.ts";
import type { Stage } from "./format.ts";
import { type Outcome, runTrials, type Trial } from "./trials.ts";

export type Attempt = Omit<Trial, "run">;

export interface Verdict extends Outcome {
  /** How many stages pass, from the first. */
  passed: number;
}

export async function judge(attempt: Attempt, limitMs?: number): Promise<Verdict> {
  const { stages, source, solution } = attempt;
  const changed = Object.keys(source).filter((path) => source[path] !== solution[path]);
  const [failure] = changed.flatMap((path) => syntaxError(path, source[path] ?? "") ?? []);
  if (failure) return { passed: 0, tests: [], logs: [], failure };

  const trial = { ...attempt, run: [...stages.keys()] };
  const [outcome = { tests: [], logs: [] }] = await runTrials([trial], limitMs);
  const firstToFail = stages.findIndex((stage) => !passes(stage, outcome));
  return { ...outcome, passed: firstToFail === -1 ? stages.length : firstToFail };
}

export function passes({ title }: Stage, { tests }: Outcome): boolean {
  const own = tests.filter(({ stage }) => stage === title);
  return own.length > 0 && own.every(({ passed }) => passed);
}

/** Asks Node's own parser, which also refuses what Node cannot run, such as an enum. */
function syntaxError(path: string, code: string): Outcome["failure"] {
  try {
    stripTypeScriptTypes(code);
    return undefined;
  } catch (error) {
    const line = /^:(\d+)/.exec(error instanceof Error ? (error.stack ?? "") : "")?.[1] ?? 1;
    const message = `Syntax error: ${messageOf(error)}`;
    return { kind: "error", message, sourceLine: `${path}:${line}` };
  }
}
