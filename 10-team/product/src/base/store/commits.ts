// Group commit: the writes of one pass of the event loop share a transaction, and so one fsync.
import type { DatabaseSync } from "node:sqlite";
import { describeError, errorCode } from "../../lib/errors.ts";

interface Write {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export function sharedCommits(database: DatabaseSync) {
  let waiting: Write[] = [];

  /** Resolves once the work is on disk. Until then nobody can read it, as it has not been run. */
  function write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (waiting.push({ work, resolve, reject }) === 1) setImmediate(flush);
    });
  }

  function flush(): void {
    const writes = waiting;
    waiting = [];
    if (writes.length > 0) commit(writes);
  }

  function commit(writes: Write[]): void {
    try {
      const results = transaction(database, () => writes.map(({ work }) => work()));
      for (const [index, { resolve }] of writes.entries()) resolve(results[index]);
    } catch (error) {
      // All were undone. Each is tried alone, so that one bad write does not fail the others.
      if (writes.length > 1) for (const each of writes) commit([each]);
      else writes[0]?.reject(error);
    }
  }

  /** Skips the fsync. The write survives a crash at once, and a power cut after the next commit. */
  function writeUnsynced<Result>(work: () => Result): Result {
    database.exec("PRAGMA synchronous = NORMAL");
    try {
      return work();
    } catch (cause) {
      throw unwritable(database.location(), cause);
    } finally {
      database.exec("PRAGMA synchronous = FULL");
    }
  }

  return { write, writeUnsynced, flush };
}

export function transaction<Result>(database: DatabaseSync, work: () => Result): Result {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (cause) {
    throw unwritable(database.location(), cause);
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

/** SQLite's own errors name neither a file nor a next step. */
export function unwritable(file: string | null, cause: unknown): unknown {
  if (!file || errorCode(cause) !== "ERR_SQLITE_ERROR") return cause;
  const advice = "Check its permissions, and that its disk has room.";
  return new Error(`${file} cannot be written (${describeError(cause)}). ${advice}`, { cause });
}
