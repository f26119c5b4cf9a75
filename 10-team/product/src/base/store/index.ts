// Keeps the queues and the state in SQLite: in a file under `server`, and in memory elsewhere.
import type { Store } from "../../../../src/core/queue.ts";
import type { Clock } from "../../lib/clock.ts";
import { openDatabase } from "./database.ts";
import { sqliteQueue } from "./queue.ts";
import { sqliteRecords } from "./records.ts";

export async function sqliteStore(file: string | undefined, clock: Clock): Promise<Store> {
  const database = await openDatabase(file);
  const { sql } = database;
  // Only one server can open the file, so any job that is still taken was interrupted by a crash.
  sql.run`UPDATE jobs SET state = 'ready', interrupted = 1 WHERE state = 'taken'`;

  function read(key: string) {
    const row = sql.get`SELECT value FROM state WHERE key = ${key}`;
    return row && JSON.parse(String(row.value));
  }

  function save(key: string, value: unknown): void {
    if (value === undefined) sql.run`DELETE FROM state WHERE key = ${key}`;
    else sql.run`REPLACE INTO state VALUES (${key}, ${JSON.stringify(value)})`;
  }

  return {
    queue: (name) => sqliteQueue(database, name, clock),
    records: () => sqliteRecords(database),
    get: async (key) => read(key),
    set: (key, value) => database.write(() => save(key, value)),
    async update(key, change) {
      const value = change(read(key));
      database.writeUnsynced(() => save(key, value));
      return value;
    },
    close: async () => database.close(),
  };
}
