// The SQLite file behind the journal. It is opened for each transaction, so that any number of
// processes can share it, and so that it can be deleted at any time.

import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { createFile } from "../../lib/atomic.ts";
import { NAME } from "../../lib/name.ts";

const VERSION = 1;
/** SQLITE_CORRUPT and SQLITE_NOTADB. */
const DAMAGED = [11, 26];

const SCHEMA = `
  CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL, message TEXT NOT NULL, title TEXT NOT NULL,
    conversation TEXT NOT NULL, folder TEXT NOT NULL, role TEXT NOT NULL, process TEXT NOT NULL,
    time INTEGER NOT NULL, used INTEGER NOT NULL,
    bytes INTEGER NOT NULL DEFAULT 0,
    unwatched TEXT NOT NULL DEFAULT '[]',
    gap TEXT,
    undone INTEGER
  );
  CREATE INDEX turns_by_session ON turns (session, message);
  CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    kind TEXT NOT NULL, command TEXT,
    path TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL, content TEXT, doubt TEXT
  );
  CREATE INDEX steps_by_turn ON steps (turn, kind);
  CREATE INDEX steps_by_content ON steps (content);
  CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE commands (
    id TEXT PRIMARY KEY,
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    snapshot TEXT NOT NULL, process TEXT NOT NULL, background INTEGER NOT NULL,
    started INTEGER NOT NULL, ended INTEGER, lastStep INTEGER NOT NULL
  );
  CREATE INDEX commands_by_turn ON commands (turn);
  CREATE TABLE snapshots (
    id TEXT PRIMARY KEY, folder TEXT NOT NULL UNIQUE,
    time INTEGER NOT NULL, used INTEGER NOT NULL, bytes INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE said (key TEXT PRIMARY KEY, text TEXT NOT NULL, time INTEGER NOT NULL);
  PRAGMA user_version = ${VERSION};`;

export interface Sql {
  run(sql: string, ...values: SQLInputValue[]): void;
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[];
  /** The first column of the first row, or 0. */
  number(sql: string, ...values: SQLInputValue[]): number;
}

export type Transact = <Result>(work: (sql: Sql) => Result) => Result;

export async function database(file: string): Promise<Transact> {
  const { DatabaseSync } = await import("node:sqlite");
  return (work) => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!existsSync(file)) createFile(file, "");
    try {
      // Closing without a commit rolls back.
      using open = new DatabaseSync(file, { timeout: 10_000 });
      const sql = sqlOn(open);
      // Deleted data is overwritten (secure_delete), and the file shrinks (auto_vacuum).
      if (sql.number("PRAGMA user_version") === 0) open.exec("PRAGMA auto_vacuum = FULL");
      open.exec("PRAGMA secure_delete = FAST; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE");
      const version = sql.number("PRAGMA user_version");
      if (version > VERSION) {
        throw new Error(`${file} was written by a newer ${NAME}, and is left as it is. Upgrade.`);
      }
      if (version === 0) open.exec(SCHEMA);
      const result = work(sql);
      open.exec("COMMIT");
      return result;
    } catch (cause) {
      if (!DAMAGED.includes(Object(cause).errcode)) throw cause;
      throw new Error(`${file} is damaged. Delete its folder to start afresh.`, { cause });
    }
  };
}

function sqlOn(open: DatabaseSync): Sql {
  const prepared = new Map<string, ReturnType<DatabaseSync["prepare"]>>();
  function statement(sql: string) {
    const made = prepared.get(sql) ?? open.prepare(sql);
    prepared.set(sql, made);
    return made;
  }
  return {
    run: (sql, ...values) => void statement(sql).run(...values),
    all: <Row>(sql: string, ...values: SQLInputValue[]) => statement(sql).all(...values) as Row[],
    number: (sql, ...values) => Number(Object.values(statement(sql).get(...values) ?? {})[0] ?? 0),
  };
}
