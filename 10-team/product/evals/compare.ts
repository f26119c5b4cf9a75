// Adds up each task's runs, and compares them with the saved run.

import type { Baseline, Score } from "./baseline.ts";
import { isWorse, type Pair } from "./chance.ts";
import type { NamedTask } from "./find-tasks.ts";
import type { Result } from "./run-task.ts";
import { sum } from "./spending.ts";

export type Verdict = "not run" | "new" | "changed" | "REGRESSED" | "lower" | "same" | "higher";

export interface Row {
  name: string;
  now?: Score;
  before?: Score;
  verdict: Verdict;
}

export type Comparison = ReturnType<typeof compare>;

/** Runs with no score are left out, and so is a task that has only those. */
export function scoresOf(tasks: NamedTask[], results: Result[]): Map<string, Score> {
  const scores = new Map<string, Score>();
  for (const { name, fingerprint } of tasks) {
    const scored = results.filter(({ task, status }) => task === name && status !== "unscored");
    const passed = scored.filter(({ status }) => status === "passed").length;
    const runs = scored.length;
    if (runs > 0) scores.set(name, { fingerprint, runs, passed, ...sum(scored) });
  }
  return scores;
}

export function compare(names: string[], scores: Map<string, Score>, baseline?: Baseline) {
  const saved = new Map(Object.entries(baseline?.tasks ?? {}));
  const rows = names.map((name): Row => {
    const [now, before] = [scores.get(name), saved.get(name)];
    return { name, now, before, verdict: verdictOn(now, before) };
  });
  const pairs = rows.flatMap(({ now, before, verdict }): Pair[] =>
    now && before && verdict !== "changed" ? [{ now, before }] : [],
  );
  const isWorseOverall = isWorse(pairs);
  const allFailing = pairs.map(({ before, now }) => ({ before, now: { ...now, passed: 0 } }));
  return {
    rows,
    compared: pairs.length,
    isWorseOverall,
    hasRegressed: isWorseOverall || rows.some(({ verdict }) => verdict === "REGRESSED"),
    /** False if there are so few runs that no task would count as regressed, even with no pass. */
    canTell: allFailing.some((pair) => isWorse([pair])),
  };
}

function verdictOn(now?: Score, before?: Score): Verdict {
  if (!now) return "not run";
  if (!before) return "new";
  if (now.fingerprint !== before.fingerprint) return "changed";
  if (isWorse([{ before, now }])) return "REGRESSED";
  const change = now.passed * before.runs - before.passed * now.runs;
  if (change === 0) return "same";
  return change < 0 ? "lower" : "higher";
}
