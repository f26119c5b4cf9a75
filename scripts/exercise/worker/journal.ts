// How the worker reports. Each entry is on disk at once, so a crash or an endless loop loses nothing.

import { appendFileSync, readFileSync } from "node:fs";

export interface Plan {
  journal: string;
  /** How long code may compute without a pause. A test may wait three times as long. */
  limitMs?: number;
  trials: {
    folder: string;
    /** `due` has the functions that must be written by then, each as "name in file". */
    stages: { title: string; due: string[] }[];
  }[];
}

export interface Failure {
  kind: "expectation" | "error" | "not written" | "timeout" | "stuck" | "crash";
  message: string;
  /** The nearest line of the program, and of the tests, as "src/app.ts:3". */
  sourceLine?: string;
  testLine?: string;
}

/** Indexes into the plan's trials, and into that trial's tests. */
export interface Position {
  trial: number;
  test?: number;
}

type Report =
  | { type: "start" | "pass" | "done" }
  | { type: "tests"; tests: { stage: string; name: string }[] }
  | { type: "log"; text: string }
  | { type: "fail"; failure: Failure };

export type Entry = Position & Report;

export function readPlan(): Required<Plan> {
  return { limitMs: 4000, ...JSON.parse(readFileSync(process.env.BRINE_PLAN ?? "", "utf8")) };
}

export function write(journal: string, entry: Entry): void {
  appendFileSync(journal, `${JSON.stringify(entry)}\n`);
}
