// Opens the index's database. It is only a cache, so one that cannot be used is thrown away.
import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** Raise it whenever the tables change, or the way in which notes become passages and words. */
const VERSION = 3;

const STEMMED = "words, tokenize = 'porter ascii'";

// A section is the passages under one heading, and has the id of the first. Ids run on within a
// section and leave a gap after it, so a passage's neighbours are the ids next to its own. `lasting`
// is explained in priority.ts, and the last three tables in ../embeddings/vectors.ts.
const TABLES = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, version TEXT NOT NULL,
    sections INTEGER NOT NULL, passages INTEGER NOT NULL, words INTEGER NOT NULL);
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, length INTEGER NOT NULL, section INTEGER NOT NULL,
    fileLength INTEGER NOT NULL, standsAlone INTEGER NOT NULL, subject TEXT NOT NULL, date TEXT);
  CREATE INDEX passages_by_file ON passages (file);
  CREATE INDEX passages_by_section ON passages (section);
  CREATE TABLE texts (id INTEGER PRIMARY KEY, line INTEGER NOT NULL,
    context TEXT NOT NULL, text TEXT NOT NULL, hash INTEGER NOT NULL);
  CREATE TABLE lasting (id INTEGER PRIMARY KEY, place REAL NOT NULL, modified REAL NOT NULL);
  CREATE INDEX lasting_in_order ON lasting (place, modified DESC);
  CREATE VIRTUAL TABLE passage_words USING fts5(${STEMMED}, content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE label_words USING fts5(${STEMMED}, content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE passage_stems USING fts5vocab(passage_words, instance);
  CREATE VIRTUAL TABLE label_stems USING fts5vocab(label_words, instance);
  CREATE TABLE totals AS SELECT 0 AS files, 0 AS sections, 0 AS passages, 0 AS words, 0 AS changes;
  CREATE TABLE signs (id INTEGER PRIMARY KEY AUTOINCREMENT, hash INTEGER NOT NULL UNIQUE, bits BLOB);
  CREATE TABLE vectors (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE embedding AS SELECT '' AS model, 0 AS size, -1 AS changes;
  PRAGMA user_version = ${VERSION};`;

// No write-ahead log: its side files would outlive a database that someone deletes.
const EACH_CONNECTION = `
  PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -16000;
  CREATE VIRTUAL TABLE IF NOT EXISTS temp.asked USING fts5(${STEMMED});
  CREATE VIRTUAL TABLE IF NOT EXISTS temp.asked_stems USING fts5vocab(temp, asked, row);`;

export type Database = Awaited<ReturnType<typeof openDatabase>>;

/** With no file, the database is in memory. */
export async function openDatabase(file: string | undefined) {
  const { DatabaseSync } = await import("node:sqlite");
  if (file) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // Closing a file drops all of this process's locks on it. It holds none between two awaits.
    closeSync(openSync(file, "a", 0o600));
  }
  const inodeNow = () => file && statSync(file, { throwIfNoEntry: false })?.ino;
  const inode = inodeNow();
  const database = new DatabaseSync(file ?? ":memory:", { timeout: 250 });
  const sql = database.createTagStore();
  const version = () => sql.get`PRAGMA user_version`?.user_version;
  let prepared = false;

  function transaction<Result>(kind: "DEFERRED" | "IMMEDIATE", work: () => Result): Result {
    database.exec(`BEGIN ${kind}`);
    try {
      const result = work();
      database.exec("COMMIT");
      return result;
    } finally {
      if (database.isTransaction) database.exec("ROLLBACK");
    }
  }

  return {
    sql,
    transaction,
    /** Throws if it is damaged, or of another version. */
    check(): void {
      if (!prepared && version() === 0) {
        transaction("IMMEDIATE", () => version() === 0 && database.exec(TABLES));
      }
      if (version() !== VERSION) throw new Error("It is of another version.");
      if (!prepared) database.exec(EACH_CONNECTION);
      prepared = true;
    },
    isReplaced: () => inodeNow() !== inode,
    /** Deletes the file, unless another process has already replaced it. */
    discard(): void {
      if (!file || inodeNow() !== inode) return;
      try {
        for (const path of [`${file}-journal`, file]) rmSync(path, { force: true });
      } catch {
        // It fails again when it is next opened, and that failure is the one to report.
      }
    },
    close: () => database.close(),
  };
}
