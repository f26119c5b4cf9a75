// Two neighbouring steps, and which version of each file the later one has already received.

import { join } from "node:path";
import { isInherited, type Step } from "../course.ts";
import { readVersion, type Version } from "../files.ts";
import { type CommittedFile, committedFiles, readBlob, uncommittedPaths } from "../git.ts";
import type { CarriedFile, Memory } from "./memory.ts";

interface StepState extends Step {
  committed: Map<string, CommittedFile>;
  uncommitted: Set<string>;
}

export interface Pair {
  source: StepState;
  target: StepState;
  /** This pair's part of the memory, by path. */
  carried: Record<string, CarriedFile>;
}

export function openPair(source: Step, target: Step, memory: Memory): Pair {
  const carried = memory.carried[source.name] ?? {};
  memory.carried[source.name] = carried;
  const pair = { source: readState(source), target: readState(target), carried };
  for (const [path, file] of Object.entries(carried)) {
    if (isOutdated(pair, path, file)) delete carried[path];
  }
  return pair;
}

function readState(step: Step): StepState {
  const { folder } = step;
  return { ...step, committed: committedFiles(folder), uncommitted: uncommittedPaths(folder) };
}

function committedId(step: StepState, path: string): string {
  const file = step.committed.get(path);
  return file ? `${file.mode} ${file.blob}` : "absent";
}

/** Judged file by file, so that committing something else does not disturb a carry. */
function isOutdated({ source, target }: Pair, path: string, file: CarriedFile): boolean {
  if (file.sourceCommitted !== committedId(source, path)) return true;
  if (target.uncommitted.has(path)) return false;
  if (!source.uncommitted.has(path)) return true;
  // Restoring the later step's file threw the carried change away, so it has to travel again.
  return file.changedTarget && file.targetCommitted === committedId(target, path);
}

/** The paths that may hold something to carry, including an edit that has since been undone. */
export function pathsToCarry(pair: Pair): string[] {
  const paths = new Set([...pair.source.uncommitted, ...Object.keys(pair.carried)]);
  return [...paths].filter(isInherited).sort();
}

/** The base of the merge: the version last carried, or else the committed one. */
export function baseVersion({ source, carried }: Pair, path: string): Version {
  if (Object.hasOwn(carried, path)) {
    const version = carried[path]?.version;
    if (!version) return undefined;
    return { content: Buffer.from(version.base64, "base64"), executable: version.executable };
  }
  const file = source.committed.get(path);
  if (!file) return undefined;
  return { content: readBlob(source.folder, file.blob), executable: file.mode === "100755" };
}

export function rememberAsCarried(pair: Pair, path: string, changedTarget: boolean): void {
  const file = readVersion(join(pair.source.folder, path));
  pair.carried[path] = {
    version: file && { base64: file.content.toString("base64"), executable: file.executable },
    sourceCommitted: committedId(pair.source, path),
    targetCommitted: committedId(pair.target, path),
    // A step that was never committed cannot be restored: a file missing there was removed.
    changedTarget: changedTarget && pair.target.committed.size > 0,
  };
}

export function rememberAllAsCarried(pair: Pair): void {
  for (const path of pathsToCarry(pair)) rememberAsCarried(pair, path, false);
}
