// Saves a file for `write` and `edit`, without losing a change that another process makes meanwhile.

import { mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { ToolContext } from "../../../../src/core/tool.ts";
import type { Engine } from "../../engine/index.ts";
import { draftOf } from "../../lib/atomic.ts";
import { stampOf } from "../../lib/file-cache.ts";
import { fileLock } from "./lock.ts";

const MOST_TRIES = 5;

/** A file that is about to be replaced by a draft. */
export interface Replacement {
  file: string;
  draft: string;
  /** The outermost of the folders that were created for it. */
  newFolder?: string;
}

export function fileSaver(workspace: string, engine: Engine) {
  const locked = fileLock(workspace);
  /** `prepare` computes the new content from the current file. It may be called more than once. */
  return <Prepared extends { content: string | Buffer }>(
    file: string,
    context: ToolContext,
    prepare: () => Promise<Prepared>,
  ) =>
    locked(async () => {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const stamp = currentStamp(file);
        const prepared = await prepare();
        const newFolder = mkdirSync(dirname(file), { recursive: true });
        using draft = draftOf(file, prepared.content);
        for (const beforeSave of engine.hooks().all("beforeSave")) {
          await beforeSave({ file, draft: draft.path, newFolder }, context);
        }
        // Other programs, such as the user's editor, do not take the lock.
        if (currentStamp(file) !== stamp) continue;
        renameSync(draft.path, file);
        return prepared;
      }
      throw new Error(`Not saved: another program keeps changing ${file}. Try again later.`);
    });
}

function currentStamp(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && stampOf(stats);
}
