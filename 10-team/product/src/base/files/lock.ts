// The lock that is held while files are changed, so that two processes cannot undo each other's edit.

import { join } from "node:path";
import { errorCode } from "../../lib/errors.ts";
import type { InTurn } from "../../lib/in-turn.ts";
import { takingTurns } from "../../lib/in-turn.ts";

/** A workspace that is read-only can hold no lock, and files elsewhere can still be changed. */
export function fileLock(workspace: string): InTurn {
  const inTurn = takingTurns(join(workspace, ".state", "files.lock"));
  return async (work) => {
    let hasBegun = false;
    try {
      return await inTurn(() => {
        hasBegun = true;
        return work();
      });
    } catch (error) {
      if (hasBegun || !["EROFS", "EACCES"].includes(errorCode(error) ?? "")) throw error;
      return await work();
    }
  };
}
