// Stores the relay's messages as safely as Brine stores its own. Each is committed to SQLite, with an
// fsync, before it is acted on, and is appended to its conversation's log. Writes that come together
// share a commit.
import { appendFileSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";

export function relayStore(folder: string) {
  const database = new DatabaseSync(join(folder, "queue.db"));
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE jobs (id INTEGER PRIMARY KEY, source TEXT NOT NULL, data TEXT NOT NULL)`);
  const sql = database.createTagStore();
  const logs = new Map<string, number>();
  let committed: Promise<void> | undefined;

  /** Resolves once the write is on disk. */
  async function write<Result>(work: () => Result): Promise<Result> {
    if (!committed) database.exec("BEGIN IMMEDIATE");
    committed ??= setImmediate().then(() => {
      committed = undefined;
      database.exec("COMMIT");
    });
    const result = work();
    await committed;
    return result;
  }

  const remove = (id = 0) => write(() => sql.run`DELETE FROM jobs WHERE id = ${id}`);

  /** Returns the id of the message's job. A reply finishes the job that it `answers`. */
  async function save(source: string, message: object, answers?: number): Promise<number> {
    const data = JSON.stringify(message);
    if (answers) void remove(answers);
    const job = await write(() => sql.run`INSERT INTO jobs VALUES (NULL, ${source}, ${data})`);
    const log = logs.get(source) ?? openSync(join(folder, `${source}.jsonl`), "a");
    logs.set(source, log);
    appendFileSync(log, `${data}\n`);
    return Number(job.lastInsertRowid);
  }

  return { save, remove };
}
