// The three sides of an upgrade, and ways to decide a file before git merges them.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { readText, writeVersion } from "../files.ts";
import type { Sides } from "../git.ts";
import type { Fork } from "./fork.ts";

export interface Merge {
  fork: Fork;
  /** The drafts: temporary folders with the eject of the fork's commit, and of the latest one. */
  base: string;
  theirs: string;
  /** Labels the course's side of a conflict, and is offered as the commit's message. */
  title: string;
  /** Files whose conflict markers were placed by this tool, and not by git. */
  marked: Map<string, string>;
}

export function sidesOf({ fork, base, theirs }: Merge, path: string): Sides<string | undefined> {
  return {
    base: readText(join(base, path)),
    ours: fork.read(path),
    theirs: readText(join(theirs, path)),
  };
}

/** Makes `text` the result for a file, by making it look as if only the course had changed it. */
export function settle({ fork, base, theirs }: Merge, path: string, text: string | undefined) {
  for (const [folder, content] of [
    [base, fork.read(path)],
    [theirs, text],
  ] as const) {
    const version =
      content === undefined ? undefined : { content: Buffer.from(content), executable: false };
    writeVersion(join(folder, path), version);
  }
}

/** Leaves a file unmerged, with this text. Git never merges a file that both sides have added. */
export function markConflict(merge: Merge, path: string, text: string): void {
  rmSync(join(merge.base, path), { force: true });
  merge.marked.set(path, text);
}
