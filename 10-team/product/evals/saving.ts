// Which saved run is used, and when `--save` may replace it.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { resolvePath } from "../src/lib/paths.ts";
import { readTextFile } from "../src/lib/text-file.ts";
import { type Baseline, readBaseline, type Score } from "./baseline.ts";
import { makeWritableFolder } from "./files.ts";
import type { Flags } from "./flags.ts";

/** With fewer saved runs than this, no score of the usual three runs would be a regression. */
const FEWEST_USEFUL_RUNS = 3;

export type Measured = Pick<Baseline, "model" | "agent" | "shell">;

export function openBaseline(flags: Flags, typedIn: string) {
  // The practice model has a file of its own, so that trying the command spoils no real scores.
  const usual = join(
    import.meta.dirname,
    flags.practice ? "results/practice.json" : "baseline.json",
  );
  const file = flags.baseline ? resolvePath(typedIn, flags.baseline) : usual;
  const currentText = () => (existsSync(file) ? readTextFile(file) : undefined);
  const textAtStart = currentText();
  const saved = textAtStart === undefined ? undefined : readBaseline(file);
  if (!saved && flags.baseline && !flags.save) {
    throw new Error(`There is no saved run ${file}. Check the path, or make one with --save.`);
  }

  function savedScoresOf(names: string[]): [string, Score][] {
    return Object.entries(saved?.tasks ?? {}).filter(([name]) => names.includes(name));
  }

  /** Call it before the runs, so that a refusal costs nothing. */
  function checkMaySave({ model, agent }: Measured, toRun: string[], notRun: string[]): void {
    makeWritableFolder(dirname(file));
    if (!saved) return;
    if (saved.model !== model || saved.agent !== agent) {
      const holds = `${file} holds the scores of ${saved.agent} on ${saved.model}`;
      if (model === "practice") throw new Error(`${holds}. Give --baseline another file.`);
      if (savedScoresOf(notRun).length > 0) {
        throw new Error(`${holds}, and only some would be replaced. Give --baseline another file.`);
      }
    }
    const isUseful = (runs: number) => runs >= FEWEST_USEFUL_RUNS;
    if (!isUseful(flags.repeat) && savedScoresOf(toRun).some(([, { runs }]) => isUseful(runs))) {
      throw new Error(
        `So few runs would hide a regression, and must not replace those in ${file}. ` +
          `Give --repeat ${FEWEST_USEFUL_RUNS}, or --baseline another file.`,
      );
    }
  }

  /** The new scores, and the saved ones of the tasks that were not run. */
  function updated(measured: Measured, scores: Map<string, Score>, notRun: string[]): Baseline {
    const tasks = Object.fromEntries([...savedScoresOf(notRun), ...scores]);
    return { time: new Date().toISOString(), ...measured, tasks };
  }

  return { file, saved, checkMaySave, updated, hasChanged: () => currentText() !== textAtStart };
}
