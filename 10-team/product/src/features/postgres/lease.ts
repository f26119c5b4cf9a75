// A process's lease is one connection that it keeps open. Advisory locks on it show that the process
// is alive and what it holds, and Postgres releases them however the connection ends. Notifications
// arrive on it too.
import { hash, randomInt } from "node:crypto";
import { EventEmitter } from "node:events";
import pg from "pg";

export const POLL_MS = 1000;
/** A process stops its work well before Postgres ends its lease and other workers take over. */
const TIMEOUT_MS = { client: 5000, server: 10_000 };

export interface Lease {
  /** The key of an advisory lock that is held for as long as the lease lasts. */
  id: number;
  lost: AbortSignal;
  query(text: string, values?: unknown[]): Promise<pg.QueryResultRow[]>;
  /** The lock is held until it is released or the lease ends. */
  tryLock(name: string, mode?: "_shared"): Promise<boolean>;
  drop(cause: unknown): void;
}

interface Options {
  connection: pg.ClientConfig;
  explain(error: unknown): Error;
  /** Takes the locks that this process must hold. If it throws, the lease is dropped. */
  claim(lease: Lease): Promise<void>;
}

/** The key of the advisory lock with this name. */
export function lockFor(name: string): bigint {
  return BigInt(`0x${hash("sha256", `brine:${name}`).slice(0, 15)}`);
}

export function leaseKeeper({ connection, explain, claim }: Options) {
  /** Emits "up", "lost", and `topic:<name>` for each notification. */
  const events = new EventEmitter().setMaxListeners(0);
  let opening: Promise<Lease> | undefined;
  let open: { lease: Lease; client: pg.Client } | undefined;
  let closed = false;

  async function connect(): Promise<Lease> {
    const client = new pg.Client({ ...connection, query_timeout: TIMEOUT_MS.client });
    const lease = leaseOn(client);
    client.on("error", (error) => lease.drop(explain(error)));
    client.on("notification", ({ payload = "" }) => {
      const [topic, id] = payload.split(" ");
      events.emit(`topic:${topic}`, id);
    });
    try {
      await client.connect().catch((error) => Promise.reject(explain(error)));
      await lease.query(`SET idle_session_timeout = ${TIMEOUT_MS.server}`);
      await lease.query("SELECT pg_advisory_lock($1)", [lease.id]);
      await claim(lease);
    } catch (error) {
      lease.drop(error);
      opening = undefined;
      throw error;
    }
    open = { lease, client };
    events.emit("up");
    return lease;
  }

  function leaseOn(client: pg.Client): Lease {
    const lost = new AbortController();
    let lastQuery: Promise<unknown> = Promise.resolve();
    const lease: Lease = {
      id: randomInt(2 ** 48 - 1),
      lost: lost.signal,
      query(text, values) {
        const asked = lastQuery.then(() => client.query(text, values));
        lastQuery = asked.catch((error) => lease.drop(explain(error)));
        return asked.then(
          ({ rows }) => rows,
          () => Promise.reject(lost.signal.reason),
        );
      },
      async tryLock(name, mode) {
        const lock = `SELECT pg_try_advisory_lock${mode ?? ""}($1) AS got`;
        return (await lease.query(lock, [lockFor(name)]))[0]?.got;
      },
      drop(cause) {
        lost.abort(cause);
        client.connection.stream.destroy();
        if (open?.lease !== lease) return;
        [open, opening] = [undefined, undefined];
        events.emit("lost", cause);
      },
    };
    return lease;
  }

  /** Returns the lease, and reconnects first if it has been lost. */
  async function up(): Promise<Lease> {
    if (closed) throw new Error("The connection to the database has been closed.");
    opening ??= connect();
    return await opening;
  }

  const ping = async () => await (await up()).query("SELECT 1");
  const timer = setInterval(() => ping().catch(() => {}), POLL_MS).unref();

  async function close(): Promise<void> {
    closed = true;
    clearInterval(timer);
    await opening?.catch(() => {});
    const client = open?.client;
    open = undefined;
    using _giveUp = setTimeout(() => client?.connection.stream.destroy(), POLL_MS);
    await client?.end();
  }

  return { events, up, ping, close, isUp: () => open !== undefined };
}
