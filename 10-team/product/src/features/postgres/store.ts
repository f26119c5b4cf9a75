// Keeps the queues and the state in Postgres.

import type { Store } from "../../../../src/core/queue.ts";
import type { Database, Query } from "./database.ts";
import { bossQueue } from "./queue.ts";
import { postgresRecords } from "./records.ts";

const REPLACE = `INSERT INTO brine.state VALUES ($1, $2)
  ON CONFLICT (key) DO UPDATE SET value = excluded.value`;

export async function postgresStore(database: Database, now: () => Date): Promise<Store> {
  const { PgBoss } = await import("pg-boss");
  const boss = new PgBoss({
    db: { executeSql: database.query },
    schema: "brine_boss",
    // pg-boss's supervisor would take a turn back after 15 minutes, and delete a job that has waited
    // for 14 days. A dead worker is detected by its lease instead, and at once.
    supervise: false,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  // These errors come from pg-boss's timers. The lease reports a lost database.
  boss.on("error", () => {});
  // Under a lock, or all but one of the servers that start on an empty database would fail.
  const starting = database.transaction("schema", async (query) => {
    await query("SET LOCAL idle_in_transaction_session_timeout = 0");
    await boss.start();
  });
  await starting.catch(async (error) => {
    await boss.stop();
    throw error;
  });

  return {
    queue: (name) => bossQueue({ database, boss, now }, name),
    records: () => postgresRecords(database),

    get: (key) => read(database.query, key),

    async set(key, value) {
      await database.transaction(`state:${key}`, (query) =>
        value === undefined
          ? query("DELETE FROM brine.state WHERE key = $1", [key])
          : query(REPLACE, [key, JSON.stringify(value)]),
      );
    },

    update: (key, change) =>
      database.transaction(`state:${key}`, async (query) => {
        const value = change(await read(query, key));
        await query(REPLACE, [key, JSON.stringify(value)]);
        return value;
      }),
    close: () => boss.stop(),
  };
}

async function read(query: Query, key: string) {
  const { rows } = await query("SELECT value FROM brine.state WHERE key = $1", [key]);
  return rows[0] && JSON.parse(rows[0].value);
}
