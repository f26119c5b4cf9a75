// Finds the files in which a step differs from the one before it.

import { join } from "node:path";
import { listFiles, type Step } from "./course.ts";
import { readVersion, sameContent, type Version } from "./files.ts";

export interface Change {
  path: string;
  kind: "new" | "edited" | "removed";
  before: Version;
  after: Version;
}

/** The changes at or under a path, such as "src" or "src/main.ts". */
export function findChanges(step: Step, scope: string): Change[] {
  const earlier = readFiles(step.previous, scope);
  const later = readFiles(step, scope);
  const changes: Change[] = [];
  for (const path of [...new Set([...earlier.keys(), ...later.keys()])].sort()) {
    const before = earlier.get(path);
    const after = later.get(path);
    if (!sameContent(before, after)) {
      changes.push({ path, kind: kindOf(before, after), before, after });
    }
  }
  return changes;
}

function readFiles(step: Step | undefined, scope: string): Map<string, Version> {
  if (!step) return new Map();
  const paths = listFiles(step.folder).filter((path) => `${path}/`.startsWith(`${scope}/`));
  return new Map(paths.map((path) => [path, readVersion(join(step.folder, path))]));
}

function kindOf(before: Version, after: Version): Change["kind"] {
  if (!before) return "new";
  return after ? "edited" : "removed";
}
