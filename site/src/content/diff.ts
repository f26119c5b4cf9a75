// Compares a step's src/ with that of the step before.

import { diffLines } from "diff";
import type { Step } from "../../../scripts/steps/course.ts";
import { highlightFile, type Line } from "./highlight.ts";
import { read } from "./repository.ts";

export interface NumberedLine {
  number: number;
  spans: Line;
}

/** Neighbouring lines that are all unchanged, or all changed. */
export interface Run {
  changed: boolean;
  before: NumberedLine[];
  after: NumberedLine[];
}

export interface FileDiff {
  /** From the step's folder. */
  path: string;
  status: "new" | "changed" | "deleted";
  added: number;
  removed: number;
  runs: Run[];
}

export function diffStep(step: Step): FileDiff[] {
  const paths = new Set([...step.files, ...(step.previous?.files ?? [])]);
  const textIn = (side: Step | undefined, path: string) =>
    side?.files.includes(path) ? read(`${side.name}/${path}`) : "";
  return [...paths]
    .filter((path) => path.startsWith("src/"))
    .sort()
    .flatMap((path) => {
      const [before, after] = [textIn(step.previous, path), textIn(step, path)];
      return before === after ? [] : [diffFile(path, before, after)];
    });
}

function diffFile(path: string, before: string, after: string): FileDiff {
  const numbered = (text: string) =>
    highlightFile(path, text).map((spans, index) => ({ number: index + 1, spans }));
  const [oldLines, newLines] = [numbered(before), numbered(after)];
  const status = before === "" ? "new" : after === "" ? "deleted" : "changed";
  const file: FileDiff = { path, status, added: 0, removed: 0, runs: [] };

  for (const { added, removed, count } of diffLines(before, after)) {
    const changed = added || removed;
    let run = file.runs.at(-1);
    if (run?.changed !== changed) {
      run = { changed, before: [], after: [] };
      file.runs.push(run);
    }
    if (!added) run.before.push(...oldLines.splice(0, count));
    if (!removed) run.after.push(...newLines.splice(0, count));
    if (added) file.added += count;
    if (removed) file.removed += count;
  }
  return file;
}
