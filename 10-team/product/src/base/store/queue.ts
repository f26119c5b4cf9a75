// A queue as rows in a table. The first job of a lane is "ready" or "taken"; the rest are "behind".
import type { Job, Queue } from "../../../../src/core/queue.ts";
import { type Clock, pause } from "../../lib/clock.ts";
import type { Database } from "./database.ts";

/** No platform delivers a message again after this long. */
const REMEMBER_MS = 7 * 24 * 60 * 60 * 1000;

export function sqliteQueue<Data>(database: Database, queue: string, clock: Clock): Queue<Data> {
  const { sql, write, writeUnsynced } = database;
  const now = () => clock.now().getTime();
  const watchers = database.watchers.get(queue) ?? new Set();
  database.watchers.set(queue, watchers);

  /** Makes a change, and then marks the first job of the lane as ready. */
  async function change<Result>(lane: string, work: () => Result): Promise<Result> {
    const result = await write(() => {
      const result = work();
      sql.run`UPDATE jobs SET state = 'ready', due = ${now()} WHERE state = 'behind' AND number =
        (SELECT min(number) FROM jobs WHERE queue = ${queue} AND lane = ${lane})`;
      return result;
    });
    for (const wake of watchers) wake();
    return result;
  }

  function insert({ id, lane, data }: Job<Data>, most: number) {
    sql.run`DELETE FROM seen WHERE time < ${now() - REMEMBER_MS}`;
    const known = sql.get`SELECT 1 FROM seen WHERE id = ${id}
      UNION ALL SELECT 1 FROM jobs WHERE id = ${id}`;
    if (known) return "known";
    const waiting = sql.get`SELECT 1 FROM jobs WHERE queue = ${queue} AND lane = ${lane}
      AND state != 'taken' LIMIT 1 OFFSET ${Math.max(most - 1, 0)}`;
    if (waiting) return "full";
    sql.run`INSERT INTO seen VALUES (${id}, ${now()})`;
    sql.run`INSERT INTO jobs (id, queue, lane, state, due, data)
      VALUES (${id}, ${queue}, ${lane}, 'behind', 0, ${JSON.stringify(data)})`;
    return "stored";
  }

  async function take(signal: AbortSignal): Promise<Job<Data> | undefined> {
    while (true) {
      const next = sql.get`SELECT id, due FROM jobs WHERE queue = ${queue} AND state = 'ready'
        ORDER BY due, number LIMIT 1`;
      const wait = next && Number(next.due) - now();
      if (wait !== undefined && wait <= 0) {
        const id = String(next?.id);
        // No fsync is needed: after a power cut the job is taken again, with or without this mark.
        writeUnsynced(() => sql.run`UPDATE jobs SET state = 'taken' WHERE id = ${id}`);
        // RETURNING would build a temporary table, which takes longer than a second statement.
        return sql.all`SELECT * FROM jobs WHERE id = ${id}`.map(jobOf)[0];
      }
      if (signal.aborted) return undefined;
      await waitForChange(wait, signal);
    }
  }

  async function waitForChange(wait: number | undefined, signal: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const wake = () => resolve();
    const timer = new AbortController();
    // Timers stop while a machine sleeps, so a long wait is made of short ones.
    if (wait !== undefined) void pause(clock, Math.min(wait, 60_000), timer.signal).then(wake);
    watchers.add(wake);
    signal.addEventListener("abort", wake);
    await promise;
    signal.removeEventListener("abort", wake);
    watchers.delete(wake);
    if (wait !== undefined) timer.abort();
  }

  function jobOf(row: Record<string, unknown>): Job<Data> {
    const data: Data = JSON.parse(String(row.data));
    return { id: String(row.id), lane: String(row.lane), data, interrupted: row.interrupted === 1 };
  }

  return {
    add: (job, most = 2 ** 31) => change(job.lane, () => insert(job, most)),
    take,

    async finish({ id, lane }) {
      await change(lane, () => sql.run`DELETE FROM jobs WHERE id = ${id}`);
    },

    async drop({ id, lane }) {
      await change(lane, () => sql.run`DELETE FROM jobs WHERE id = ${id} AND state != 'taken'`);
    },

    async save({ id, lane, data }, due) {
      await change(lane, () => {
        sql.run`UPDATE jobs SET data = ${JSON.stringify(data)} WHERE id = ${id}`;
        if (due === undefined) return;
        sql.run`UPDATE jobs SET state = 'ready', due = ${due}, interrupted = 0
          WHERE id = ${id} AND state != 'behind'`;
      });
    },

    async unfinished(lane) {
      const rows = sql.all`SELECT * FROM jobs WHERE queue = ${queue} AND lane = ${lane}
        ORDER BY number`;
      return rows.map(jobOf);
    },

    // Without the plus, SQLite would compile the statement again each time, to suit the limit.
    async waiting(lane, most = 2 ** 31) {
      const rows =
        lane === undefined
          ? sql.all`SELECT * FROM jobs WHERE queue = ${queue} AND state != 'taken'
              ORDER BY number LIMIT +${most}`
          : sql.all`SELECT * FROM jobs WHERE queue = ${queue} AND lane = ${lane}
              AND state != 'taken' ORDER BY number LIMIT +${most}`;
      return rows.map(jobOf);
    },
  };
}
