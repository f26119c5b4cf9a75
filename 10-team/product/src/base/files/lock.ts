// The lock that is held while files change, so that two processes cannot lose each other's edit.

import { join } from "node:path";
import { errorCode } from "../../lib/errors.ts";
import { type InTurn, takingTurns } from "../../lib/in-turn.ts";

/** A read-only workspace cannot hold a lock file, so the work then runs without the lock. */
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
