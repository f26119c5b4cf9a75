// Saves a file for `write` and `edit`, without losing a change that another process makes meanwhile.
import { mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { ToolContext } from "../../../../src/core/tool.ts";
import { draftOf } from "../../lib/atomic.ts";
import type { InTurn } from "../../lib/in-turn.ts";

const MOST_TRIES = 5;

/** A file that is about to be replaced by a draft. */
export interface Replacement {
  file: string;
  draft: string;
  /** The outermost of the folders that were created for it. */
  newFolder?: string;
}

export interface Saving {
  /** The lock that the workspace's processes hold while they change a file. */
  inTurn: InTurn;
  beforeSave(replacement: Replacement, context: ToolContext): Promise<void>;
}

/** `prepare` works out the new content from the file as it is. It may be called more than once. */
export function save<Prepared extends { content: string | Buffer }>(
  file: string,
  context: ToolContext,
  { inTurn, beforeSave }: Saving,
  prepare: () => Prepared | Promise<Prepared>,
): Promise<Prepared> {
  return inTurn(async () => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const stamp = stampOf(file);
      const prepared = await prepare();
      const newFolder = mkdirSync(dirname(file), { recursive: true });
      using draft = draftOf(file, prepared.content);
      await beforeSave({ file, draft: draft.path, newFolder }, context);
      // Other programs, such as the user's editor, do not take the lock.
      if (stampOf(file) !== stamp) continue;
      renameSync(draft.path, file);
      return prepared;
    }
    throw new Error(`Not saved: another program keeps changing ${file}. Try again later.`);
  });
}

function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
