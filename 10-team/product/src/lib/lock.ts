// A file lock that the operating system releases when its holder dies, even by `kill -9`. A PID
// file can go stale. Node has no flock, so this uses SQLite's locking.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";

const SQLITE_BUSY = 5;

/** Returns the unlock function, or undefined if the lock is held. The empty file is never removed. */
export async function tryLock(file: string, waitMs = 100): Promise<(() => void) | undefined> {
  return tryLockSync(file, waitMs);
}

/** The same, for a caller that cannot await. */
export function tryLockSync(file: string, waitMs: number): (() => void) | undefined {
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A short wait, so that of two processes that come at the same moment, one wins.
  const database = new DatabaseSync(file, { timeout: waitMs });
  try {
    // Nothing is stored here, and SQLite's default cache would double the lock's memory.
    database.exec("PRAGMA page_size = 512; PRAGMA cache_size = 1");
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => database.close();
  } catch (error) {
    database.close();
    if (Object(error).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}
