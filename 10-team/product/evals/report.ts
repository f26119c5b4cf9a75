// The lines that the command prints.

import { count, excerpt } from "../src/lib/text.ts";
import type { Baseline, Score } from "./baseline.ts";
import type { Comparison, Row } from "./compare.ts";
import type { Result } from "./run-task.ts";
import { costText, sum } from "./spending.ts";

export function resultLines({ task, status, reason, transcript }: Result): string {
  const details = [reason && excerpt(reason, 300), transcript].filter(Boolean);
  return [`${status.padEnd(8)}  ${task}`, ...details].join(`\n${" ".repeat(12)}`);
}

export function table(rows: Row[], isCompared: boolean): string {
  const heading = ["Task", "Passed", "Calls/run", "Cost/run"];
  if (isCompared) heading.push("Saved", "Its cost/run", "");
  const cells = rows.map(({ name, now, before, verdict }) => {
    const own = now
      ? [rate(now), (now.calls / now.runs).toFixed(1), costOfOne(now)]
      : ["-", "-", "-"];
    const saved = before ? [rate(before), costOfOne(before)] : ["-", "-"];
    return isCompared ? [name, ...own, ...saved, verdict] : [name, ...own];
  });
  const all = [heading, ...cells];
  const widths = heading.map((_, at) => Math.max(...all.map((row) => row[at]?.length ?? 0)));
  const padded = all.map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)));
  return padded.map((row) => row.join("  ").trimEnd()).join("\n");
}

/** The calls and the cost include those of runs with no score. */
export function totalLine(results: Result[]): string {
  const runs = results.filter(({ status }) => status !== "unscored").length;
  const passed = results.filter(({ status }) => status === "passed").length;
  const spent = sum(results);
  const share = runs > 0 ? ` (${Math.round((100 * passed) / runs)}%)` : "";
  const score =
    runs > 0 ? `${passed} of ${count(runs, "run")} passed${share}` : "No run was scored";
  return `${score}. ${count(spent.calls, "model call")}, ${costText(spent)}.`;
}

export function comparisonLines(comparison: Comparison, baseline: Baseline, known: string[]) {
  const { rows, compared, isWorseOverall, canTell } = comparison;
  const named = (wanted: Row["verdict"]) =>
    rows.flatMap(({ name, verdict }) => (verdict === wanted ? name : []));
  const [regressed, lower] = [named("REGRESSED"), named("lower")];
  const removed = Object.keys(baseline.tasks).filter((name) => !known.includes(name));
  const { model, agent, shell, time } = baseline;
  return [
    `Compared ${count(compared, "task")} with the run of ${time.slice(0, 10)}: ${agent} on ${model}, shell: ${shell}.`,
    removed.length > 0 && `Saved, but since removed: ${removed.join(", ")}.`,
    regressed.length > 0 && `Regression in: ${regressed.join(", ")}.`,
    isWorseOverall && compared > 1 && "Regression in the tasks taken together.",
    lower.length > 0 &&
      `Lower, but it could be luck. To look closer, run again with: --repeat 10 ${lower.join(" ")}`,
    compared > 0 &&
      !canTell &&
      "There are too few runs or saved passes for any one task to regress.",
  ].filter((line) => line !== false);
}

const rate = ({ passed, runs }: Score) => `${passed}/${runs}`;

function costOfOne({ runs, calls, usd, unpricedTokens }: Score): string {
  return costText({ calls, usd: usd / runs, unpricedTokens: unpricedTokens / runs });
}
