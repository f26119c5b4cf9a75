// Checks that a step needs nothing outside its folder, so that it still works when copied out.

import { isAbsolute, join, posix } from "node:path";
import { isExerciseOrDemo, type Step } from "../course.ts";
import { inspect, readText } from "../files.ts";
import type { Fault } from "./fault.ts";
import type { Reference } from "./references.ts";

const FIX = "Keep a copy of what the step needs inside its own folder.";
/** The exception: the exercise and the demo run on machinery that the course has once. */
const SHARED_SCRIPTS = /"(exercise|demo)": "node \.\.\/scripts\/\1\/main\.ts"/g;
const SHARED_TYPES = /^\.\.\/scripts\/(exercise|demo)\//;

export function* checkBoundary(step: Step, references: Reference[]): Generator<Fault> {
  for (const { from, to, written, line, kind } of references) {
    if (!isOutside(to)) continue;
    if (kind === "type import" && isExerciseOrDemo(from) && SHARED_TYPES.test(to)) continue;
    yield {
      file: `${step.name}/${from}`,
      line,
      cause: `${written} is outside the step.`,
      fix: FIX,
    };
  }

  for (const path of step.files) {
    const file = `${step.name}/${path}`;
    if (inspect(join(step.folder, path))?.isSymbolicLink()) {
      yield { file, cause: "This is a symbolic link.", fix: FIX };
    }
    if (!/^(package|(.*\/)?tsconfig[^/]*)\.json$/.test(path)) continue;
    const text = readText(join(step.folder, path)) ?? "";
    const settings = path === "package.json" ? text.replace(SHARED_SCRIPTS, "") : text;
    for (const [written] of settings.matchAll(/(?<=["\s=])(\.\/)?\.\.(\/[^"\s]*)?(?=["\s])/g)) {
      if (!isOutside(posix.join(posix.dirname(path), written))) continue;
      yield { file, cause: `${written} is outside the step.`, fix: FIX };
    }
  }
}

function isOutside(path: string): boolean {
  return isAbsolute(path) || path.split("/")[0] === "..";
}
