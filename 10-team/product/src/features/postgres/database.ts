// Runs SQL on a pool of connections. Any failure of the database also ends this process's lease, so
// that all its locks are released together.

import pg from "pg";
import { rootCause } from "../../lib/errors.ts";
import { Slots } from "../../lib/slots.ts";
import { type Lease, leaseKeeper, lockFor, POLL_MS } from "./lease.ts";
import { holdersOf, type ProcessRole, roleLocks } from "./roles.ts";

/** SQLSTATE classes in which only the statement failed, as for a key that is too long. */
const STATEMENT_ERRORS = /^(22|23|42|54)/;

export type Query = (text: string, values?: unknown[]) => Promise<pg.QueryResult>;
export type Database = ReturnType<typeof database>;

/** Postgres rejects NUL. JSON escapes it, so this only ever changes a key or a search. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function database(url: string, role: ProcessRole) {
  const { host, pathname } = new URL(url);
  const name = `The database at ${host}${pathname}`;
  const connection = {
    connectionString: url,
    application_name: `brine ${role}`,
    connectionTimeoutMillis: 10_000,
    // A process that freezes within a transaction would otherwise hold up all the others.
    idle_in_transaction_session_timeout: 10_000,
  };
  const ousted = Promise.withResolvers<Error>();
  const keeper = leaseKeeper({ connection, explain, claim: roleLocks(role, ousted.resolve) });
  const pool = new pg.Pool({ ...connection, query_timeout: 60_000 });
  // The next query on that connection reports the error.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const slots = new Slots();

  function explain(cause: unknown): Error {
    const advice = "Check that Postgres is running and has room, and that storage.url is right.";
    return new Error(`${name} cannot be used (${rootCause(cause)}). ${advice}`, { cause });
  }

  function fail(lease: Lease, cause: unknown): never {
    if (cause instanceof pg.DatabaseError && STATEMENT_ERRORS.test(cause.code ?? "")) {
      throw new Error(`${name} refused a statement: ${cause.message}.`, { cause });
    }
    lease.drop(explain(cause));
    throw explain(cause);
  }

  function queryOn(client: pg.Pool | pg.PoolClient, lease: Lease): Query {
    return async (text, values) => {
      const safe = values?.map((value) => (typeof value === "string" ? storable(value) : value));
      return await client.query(text, safe).catch((error) => fail(lease, error));
    };
  }

  const query: Query = async (text, values) => await queryOn(pool, await keeper.up())(text, values);

  /** Transactions with one `key` run one at a time across all processes. They need a live lease. */
  async function transaction<Result>(
    key: string,
    work: (query: Query, lease: Lease) => Promise<Result>,
  ): Promise<Result> {
    const lease = await keeper.up();
    using _slot = await slots.take(key, 1, lease.lost);
    const client = await pool.connect().catch((error) => fail(lease, error));
    const query = queryOn(client, lease);
    let committed = false;
    try {
      await query(`BEGIN; SELECT pg_advisory_xact_lock(${lockFor(key)})`);
      // If the lease's lock is free, Postgres has ended the lease and this process has yet to notice.
      const probe = await query("SELECT pg_try_advisory_xact_lock_shared($1) AS free", [lease.id]);
      if (probe.rows[0].free) fail(lease, new Error("it has given this process up for dead"));
      const result = await work(query, lease);
      await query("COMMIT");
      committed = true;
      return result;
    } finally {
      // Closing the connection rolls back, and cannot fail.
      client.release(!committed);
    }
  }

  /** Calls `look` now, on each notification and every second, until it finds a value or is aborted. */
  async function watch<Found>(
    topic: string,
    signal: AbortSignal,
    look: () => Promise<Found | undefined>,
  ): Promise<Found | undefined> {
    do {
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = () => resolve();
      using _timer = setTimeout(wake, POLL_MS);
      keeper.events.on(`topic:${topic}`, wake);
      signal.addEventListener("abort", wake);
      try {
        // The outage has already been logged, so just keep waiting.
        const found = await look().catch((error) => {
          if (keeper.isUp() || signal.aborted) throw error;
          return undefined;
        });
        if (found !== undefined || signal.aborted) return found;
        await promise;
      } finally {
        keeper.events.off(`topic:${topic}`, wake);
        signal.removeEventListener("abort", wake);
      }
    } while (!signal.aborted);
    return undefined;
  }

  async function close(): Promise<void> {
    await keeper.close();
    if (!pool.ending) await pool.end();
  }

  /** How many gateways, or workers, are running. */
  const count = async (lock: "gateway" | "workers") =>
    (await holdersOf(await keeper.up(), lock)).length;

  return { ...keeper, name, role, ousted: ousted.promise, query, transaction, watch, count, close };
}

/** Postgres sends the notification when the transaction commits, and drops it on a rollback. */
export async function notify(query: Query, topic: string, id = ""): Promise<void> {
  await query("SELECT pg_notify('brine', $1)", [`${topic} ${id}`]);
}
