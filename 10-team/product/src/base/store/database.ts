// Opens the server's database, for this process alone, and gives it its tables.

import { closeSync, openSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { NAME } from "../../lib/name.ts";
import { sharedCommits, transaction, unwritable } from "./commits.ts";

export const VERSION = 1;

const TABLES = `
  CREATE TABLE jobs (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, queue TEXT NOT NULL, lane TEXT NOT NULL,
    state TEXT NOT NULL, due INTEGER NOT NULL, interrupted INTEGER NOT NULL DEFAULT 0,
    data TEXT NOT NULL);
  CREATE INDEX jobs_by_lane ON jobs (queue, lane, number);
  CREATE INDEX jobs_by_due ON jobs (queue, state, due, number);
  CREATE TABLE seen (id TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX seen_by_time ON seen (time);
  CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  PRAGMA user_version = ${VERSION};`;

/** Added without a new version, since a Brine that lacks them can use the rest of the file. */
const RECORD_TABLES = `
  CREATE TABLE IF NOT EXISTS records (name TEXT PRIMARY KEY, head TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS record_rows (
    record TEXT NOT NULL, id TEXT NOT NULL, position INTEGER NOT NULL, revision INTEGER NOT NULL,
    session TEXT, shown INTEGER NOT NULL, open INTEGER NOT NULL, kept INTEGER NOT NULL,
    files TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (record, id));
  CREATE INDEX IF NOT EXISTS record_rows_by_position ON record_rows (record, position);
  CREATE INDEX IF NOT EXISTS record_rows_by_revision ON record_rows (record, revision);
  CREATE INDEX IF NOT EXISTS record_rows_by_session ON record_rows (session, record);
  CREATE INDEX IF NOT EXISTS record_rows_open ON record_rows (record) WHERE open;`;

export type Database = Awaited<ReturnType<typeof openDatabase>>;

export async function openDatabase(file: string | undefined) {
  const { DatabaseSync } = await import("node:sqlite");
  using opened = new DisposableStack();
  if (file) {
    const unlock = await tryLock(`${file}.lock`).catch((cause) => {
      throw unwritable(`${file}.lock`, cause);
    });
    if (!unlock) throw new Error("A server is already running on this workspace. Stop it first.");
    opened.defer(unlock);
    closeSync(openSync(file, "a", 0o600));
  }
  const database = opened.use(new DatabaseSync(file ?? ":memory:", { timeout: 5000 }));
  prepare(database, file);

  const { write, writeUnsynced, flush } = sharedCommits(database);
  opened.defer(flush);
  const held = opened.move();
  return {
    /** A tag for SQL, in which each `${value}` is a parameter and so can never be taken for SQL. */
    sql: database.createTagStore(),
    transaction: <Result>(work: () => Result) => transaction(database, work),
    // With no disk to wait for, there is nothing to gain by sharing.
    write: file ? write : async <Result>(work: () => Result) => transaction(database, work),
    writeUnsynced,
    /** For each queue, the functions that wake its waiting workers. */
    watchers: new Map<string, Set<() => void>>(),
    close: () => held.dispose(),
  };
}

function prepare(database: DatabaseSync, file?: string): void {
  let version: number;
  try {
    version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
    // Otherwise, damage deep in the file would show only after a message had been accepted.
    const verdict = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
    if (verdict !== "ok") throw new Error("it is damaged");
  } catch (cause) {
    const advice = "Restore it from a backup, or move it away to start with empty queues.";
    throw new Error(`${file} cannot be read (${describeError(cause)}). ${advice}`, { cause });
  }
  if (version > VERSION) {
    throw new Error(
      `${file} was written by a newer ${NAME}, and is left as it is. Upgrade to use it.`,
    );
  }
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  transaction(database, () => database.exec((version === 0 ? TABLES : "") + RECORD_TABLES));
}
