// The index's file. It is only a cache, so one that cannot be used is thrown away. A process opens it
// for one piece of work, under a lock, so it may be deleted at any time and holds no memory meanwhile.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { describeError, errorCode } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";

/** Raise it whenever the tables change, or the way in which entries become passages and words. */
const VERSION = 1;
const POLL_MS = 20;
const LONGEST_WAIT_MS = 120_000;

// A passage's text is the row of `texts` with its id. Deleting one overwrites its words in the file.
const TABLES = `
  CREATE TABLE about (build TEXT NOT NULL, place TEXT NOT NULL);
  CREATE TABLE sessions (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, version TEXT, agent TEXT, position TEXT,
    progress TEXT CHECK (json_valid(progress)));
  CREATE TABLE speakers (
    id INTEGER PRIMARY KEY, agent TEXT NOT NULL, platform TEXT, user TEXT, chat TEXT, thread TEXT,
    isGroup INTEGER, role TEXT, UNIQUE (agent, platform, user, chat, thread, isGroup, role));
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, session INTEGER NOT NULL, place INTEGER NOT NULL, turn INTEGER NOT NULL,
    speaker INTEGER NOT NULL, entry TEXT NOT NULL, time TEXT NOT NULL, name TEXT,
    abandoned INTEGER NOT NULL, UNIQUE (session, place));
  CREATE INDEX passages_by_speaker ON passages (speaker);
  CREATE VIRTUAL TABLE texts USING fts5(words, text UNINDEXED, tokenize = 'porter ascii');
  INSERT INTO texts (texts, rank) VALUES ('secure-delete', 1);
  PRAGMA user_version = ${VERSION};`;

// No write-ahead log: it would keep deleted text, and does not work on a disk that machines share.
const EACH_CONNECTION =
  "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY";

export type Database = ReturnType<typeof open>;

class Outdated extends Error {}

/** Runs `work` on the index of the sessions in `place`. It runs again, on an empty one, after damage. */
export async function withDatabase<Result>(
  { file, place }: { file: string; place: string },
  signal: AbortSignal,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  using _lock = await lock(join(dirname(file), "index.lock"), signal);
  for (let isNew = false; ; isNew = true) {
    try {
      using database = open(file, place);
      return await work(database);
    } catch (cause) {
      const isUnusable =
        errorCode(cause) === "ERR_SQLITE_ERROR" ||
        cause instanceof Outdated ||
        cause instanceof SyntaxError;
      if (!isUnusable) throw cause;
      discard(file);
      if (isNew) throw new Error(`${file} cannot be written. ${describeError(cause)}`, { cause });
    }
  }
}

export function discard(file: string): void {
  for (const path of [`${file}-journal`, file]) rmSync(path, { force: true });
}

async function lock(file: string, signal: AbortSignal): Promise<Disposable> {
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += POLL_MS) {
    const unlock = await tryLock(file, 0);
    if (unlock) return { [Symbol.dispose]: unlock };
    await setTimeout(POLL_MS, undefined, { signal });
  }
  throw new Error("Another search is still indexing the chats. Try again later.");
}

function open(file: string, place: string) {
  closeSync(openSync(file, "a", 0o600));
  using opened = new DisposableStack();
  const database = opened.use(new DatabaseSync(file));
  database.exec(EACH_CONNECTION);
  const sql = database.createTagStore();
  const version = () => sql.get`PRAGMA user_version`?.user_version;
  if (version() === 0) {
    database.exec(`BEGIN; ${TABLES}`);
    sql.run`INSERT INTO about VALUES (${randomUUID()}, ${place})`;
    database.exec("COMMIT");
  }
  const about = version() === VERSION ? sql.get`SELECT * FROM about` : undefined;
  if (about?.place !== place) throw new Outdated("It is of another version, or of other sessions.");

  const held = opened.move();
  return {
    sql,
    exec: (text: string) => database.exec(text),
    /** Differs each time that the file is made anew. */
    build: String(about.build),
    /** Rolls back whatever has not been committed. */
    [Symbol.dispose]: () => held.dispose(),
  };
}
