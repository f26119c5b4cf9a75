// A queue on pg-boss, which holds a ticket for each job and decides which is next. A row in
// brine.jobs holds what pg-boss cannot: data that changes while the job is taken, and who took it.
import type { PgBoss } from "pg-boss";
import type { Job, Queue } from "../../../../src/core/queue.ts";
import { DAY } from "../../lib/duration.ts";
import { type Database, notify, type Query, storable } from "./database.ts";

/** No platform delivers a message again after this long. */
const DEDUPLICATE_MS = 7 * DAY;
/** A job that ran out of retries would be "failed", and would block its lane for ever. */
const POLICY = { policy: "key_strict_fifo", retryLimit: 2 ** 31 - 1 } as const;
/** A lease's lock can be taken only once that lease has ended. */
export const HOLDER_IS_DEAD = "pg_try_advisory_xact_lock_shared(holder)";

interface Options {
  database: Database;
  boss: PgBoss;
  now(): Date;
}

export function bossQueue<Data>({ database, boss, now }: Options, queue: string): Queue<Data> {
  const topic = `queue:${queue}`;
  const within = (query: Query) => ({ db: { executeSql: query } });
  let exists = false;

  async function change<Result>(work: (query: Query, me: number) => Promise<Result>) {
    if (!exists) await boss.createQueue(queue, POLICY);
    exists = true;
    return await database.transaction(topic, (query, lease) => work(query, lease.id));
  }

  async function insert(query: Query, { id, lane, data }: Job<Data>, most: number) {
    await query("DELETE FROM brine.seen WHERE time < $1", [now().getTime() - DEDUPLICATE_MS]);
    const { rows } = await query(
      `SELECT EXISTS (SELECT FROM brine.seen WHERE id = $1) AS seen, count(*) >= $4 AS filled
       FROM brine.jobs WHERE queue = $2 AND lane = $3 AND holder IS NULL`,
      [id, queue, lane, Math.max(most, 1)],
    );
    if (rows[0].seen) return "known";
    if (rows[0].filled) {
      const known = await query("SELECT FROM brine.jobs WHERE id = $1", [id]);
      return known.rowCount ? "known" : "full";
    }
    const ticket = crypto.randomUUID();
    const { rowCount } = await query(
      `INSERT INTO brine.jobs (id, ticket, queue, lane, data) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT DO NOTHING`,
      [id, ticket, queue, lane, JSON.stringify(data)],
    );
    if (!rowCount) return "known";
    await boss.send(queue, {}, { id: ticket, singletonKey: storable(lane), ...within(query) });
    await notify(query, topic);
    return "stored";
  }

  /** `which` is SQL, in which $1 is the queue. */
  async function remove(query: Query, which: string, values: unknown[] = []): Promise<void> {
    const { rows } = await query(
      `DELETE FROM brine.jobs WHERE queue = $1 AND ${which} RETURNING id, ticket`,
      [queue, ...values],
    );
    for (const { id, ticket } of rows) {
      const remember = "INSERT INTO brine.seen VALUES ($1, $2) ON CONFLICT DO NOTHING";
      await query(remember, [id, now().getTime()]);
      await boss.deleteJob(queue, ticket, within(query));
      await notify(query, topic);
    }
  }

  /** To pg-boss this is a failed job awaiting its retry, which stays at the head of its lane. */
  async function putBack(query: Query, ticket: string, wait: number): Promise<void> {
    await boss.fail(queue, ticket, null, within(query));
    // A duration and not a time, since the database's clock may differ from this process's.
    const startAfter = `${Math.max(wait, 0) / 1000} seconds`;
    await boss.update(queue, undefined, { id: ticket, startAfter, ...within(query) });
  }

  async function takeNext(query: Query, me: number): Promise<Job<Data> | undefined> {
    await remove(query, `holder IS NOT NULL AND stopped AND ${HOLDER_IS_DEAD}`);
    const left = await query(
      `UPDATE brine.jobs SET holder = NULL, interrupted = true
       WHERE queue = $1 AND holder IS NOT NULL AND NOT stopped AND ${HOLDER_IS_DEAD} RETURNING ticket`,
      [queue],
    );
    for (const { ticket } of left.rows) await putBack(query, ticket, 0);

    const [next] = await boss.fetch(queue, within(query));
    if (!next) return undefined;
    const claim = "UPDATE brine.jobs SET holder = $1 WHERE ticket = $2 RETURNING *";
    const [job] = jobsIn<Data>(await query(claim, [me, next.id]));
    await notify(query, topic);
    return job;
  }

  /** Every change wakes every worker, so check cheaply for a free job before taking the lock. */
  async function look(): Promise<Job<Data> | undefined> {
    const free = `SELECT FROM brine.jobs WHERE queue = $1 AND (holder IS NULL OR ${HOLDER_IS_DEAD}) LIMIT 1`;
    return (await database.query(free, [queue])).rowCount ? await change(takeNext) : undefined;
  }

  async function select(where: string, lane?: string, most?: number): Promise<Job<Data>[]> {
    const sql = `SELECT * FROM brine.jobs WHERE queue = $1 AND ${where} ORDER BY added, ticket`;
    return jobsIn(await database.query(`${sql} LIMIT $3`, [queue, lane, most]));
  }

  // A worker that lost its lease must leave a job alone once another worker has taken it.
  const MINE_OR_FREE = "id = $2 AND coalesce(holder, $3) = $3";

  return {
    add: (job, most = 2 ** 31) => change((query) => insert(query, job, most)),
    take: (signal) => database.watch(topic, signal, look),
    finish: ({ id }) => change((query, me) => remove(query, MINE_OR_FREE, [id, me])),
    drop: ({ id }) => change((query) => remove(query, "id = $2 AND holder IS NULL", [id])),

    save: ({ id, lane, data }, due) =>
      change(async (query, me) => {
        const { rows } = await query(
          `UPDATE brine.jobs SET data = $4 WHERE queue = $1 AND ${MINE_OR_FREE} RETURNING ticket, holder`,
          [queue, id, me, JSON.stringify(data)],
        );
        if (due === undefined || !rows[0]) return;
        const head = await query(
          `SELECT id FROM brine.jobs WHERE queue = $1 AND lane = $2
           ORDER BY holder IS NULL, added, ticket LIMIT 1`,
          [queue, lane],
        );
        if (head.rows[0].id !== id) return;
        await query("UPDATE brine.jobs SET holder = NULL, interrupted = false WHERE id = $1", [id]);
        await putBack(query, rows[0].ticket, due - now().getTime());
        await notify(query, topic);
      }),

    unfinished: (lane) => select("lane = $2", lane),
    waiting: (lane, most) =>
      select("($2::text IS NULL OR lane = $2) AND holder IS NULL", lane, most),
  };
}

/** The jobs in the result of a query on brine.jobs. */
export function jobsIn<Data>({ rows }: Awaited<ReturnType<Query>>): Job<Data>[] {
  return rows.map(({ id, lane, data, interrupted }) => {
    return { id, lane, data: JSON.parse(data), interrupted };
  });
}
