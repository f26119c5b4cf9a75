// Which saved run is used, and what `--save` may put in its place.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolvePath } from "../src/lib/paths.ts";
import { type Baseline, readBaseline, type Score, writeBaseline } from "./baseline.ts";
import type { Flags } from "./flags.ts";

/** What was measured. */
export type Measured = Pick<Baseline, "model" | "agent" | "shell">;

export function openBaseline(flags: Flags, typedIn: string) {
  // The practice model has a file of its own, so that trying the command spoils no real scores.
  const usual = join(
    import.meta.dirname,
    flags.practice ? "results/practice.json" : "baseline.json",
  );
  const file = flags.baseline ? resolvePath(typedIn, flags.baseline) : usual;
  const saved = existsSync(file) ? readBaseline(file) : undefined;
  if (!saved && flags.baseline && !flags.save) {
    throw new Error(`There is no saved run ${file}. Check the path, or make one with --save.`);
  }

  /** The saved scores that stay: those of the tasks that still exist, and are not run now. */
  function keptScores(notRun: string[]): [string, Score][] {
    return Object.entries(saved?.tasks ?? {}).filter(([name]) => notRun.includes(name));
  }

  /** Call it before the runs, so that a refusal costs nothing. */
  function checkMaySave({ model, agent }: Measured, notRun: string[]): void {
    if (!saved || (saved.model === model && saved.agent === agent)) return;
    const holds = `${file} holds the scores of ${saved.agent} on ${saved.model}`;
    if (model === "practice") throw new Error(`${holds}. Give --baseline another file.`);
    if (keptScores(notRun).length > 0) {
      throw new Error(`${holds}, and only some would be replaced. Give --baseline another file.`);
    }
  }

  function save(measured: Measured, scores: Map<string, Score>, notRun: string[]): void {
    const tasks = Object.fromEntries([...keptScores(notRun), ...scores]);
    writeBaseline(file, { time: new Date().toISOString(), ...measured, tasks });
  }

  return { file, saved, checkMaySave, save };
}
