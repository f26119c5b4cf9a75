// After the runs: prints the scores and the comparison, saves them if it may, and picks the exit code.

import { join } from "node:path";
import { quoted } from "../src/base/permissions/rule.ts";
import { count } from "../src/lib/text.ts";
import { type Score, writeBaseline } from "./baseline.ts";
import { compare, scoresOf } from "./compare.ts";
import type { Prepared } from "./prepare.ts";
import { comparisonLines, table, totalLine } from "./report.ts";
import type { Result } from "./run-task.ts";

export const EXIT = { ok: 0, regression: 1, notMeasured: 2 };

export type Print = (text: string) => void;

/** `stopped` says why, if the runs ended early. */
export function conclude(
  prepared: Prepared,
  results: Result[],
  stopped: string | undefined,
  print: Print,
): number {
  const { plan, flags, baseline, chosen, known, skipped } = prepared;
  const { saved } = baseline;
  const scores = scoresOf(chosen, results);
  const names = chosen.map(({ name }) => name);
  const comparison = compare(names, scores, saved);
  const { hasRegressed } = comparison;
  print(`\n${table(comparison.rows, saved !== undefined)}\n\n${totalLine(results)}`);
  if (saved) print(comparisonLines(comparison, saved, known).join("\n"));

  const planned = plan.tasks.length * plan.repeat;
  const missing = planned - results.filter(({ status }) => status !== "unscored").length;
  if (missing > 0 || stopped !== undefined) {
    const why = stopped ?? results.findLast(({ status }) => status === "unscored")?.reason;
    const extent = missing > 0 ? `, with no score for ${missing} of ${count(planned, "run")}` : "";
    print(`Incomplete${extent}. ${why ?? ""}`);
    if (flags.save) print("Nothing is saved.");
    return hasRegressed ? EXIT.regression : EXIT.notMeasured;
  }

  // A regression could hide in a task that has a saved score, but can no longer run.
  const lost = skipped.filter((name) => saved && Object.hasOwn(saved.tasks, name));
  const comparedAll = comparison.compared > 0 && lost.length === 0;
  if (lost.length > 0) print(`Saved, but not run, as there is no shell: ${lost.join(", ")}.`);
  if (comparedAll && !hasRegressed) print("No regression found.");

  let succeeded = lost.length === 0;
  if (flags.save) {
    if (!save(prepared, scores, hasRegressed, print)) succeeded = false;
  } else if (!saved) {
    print("There is no saved run to compare with. Make one with --save.");
  } else if (comparison.compared === 0) {
    print("Nothing could be compared. Save these with --save.");
    succeeded = false;
  }
  if (hasRegressed) return EXIT.regression;
  return succeeded ? EXIT.ok : EXIT.notMeasured;
}

/** Returns false if it refuses. The scores were paid for, so they are then kept beside the transcripts. */
function save(prepared: Prepared, scores: Map<string, Score>, hasRegressed: boolean, print: Print) {
  const { plan, baseline, measured, notRun } = prepared;
  const updated = baseline.updated(measured, scores, notRun);
  if (!hasRegressed && !baseline.hasChanged()) {
    writeBaseline(baseline.file, updated);
    print(`Saved as ${baseline.file}.`);
    return true;
  }
  const aside = join(plan.resultsFolder, "scores.json");
  writeBaseline(aside, updated);
  const why = hasRegressed ? "of the regression" : "it changed during the runs";
  print(`The saved run is not replaced, because ${why}. To accept these scores all the same:`);
  print(`  cp ${quoted(aside)} ${quoted(baseline.file)}`);
  return false;
}
