// Keeps sessions in Postgres. An advisory lock shows who has a session open, and each entry's unique
// number stops a writer that has lost its lock without noticing.

import { isAbsolute } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Contents, Log, SessionStore } from "../../core/session-store.ts";
import type { Database } from "./database.ts";
import { type Lease, lockFor } from "./lease.ts";
import { followRows } from "./session-follower.ts";
import {
  entriesFrom,
  findRow,
  insertEntries,
  insertRow,
  listRows,
  type Row,
} from "./session-rows.ts";

const MAX_CACHED = 100;
/** Two conversations can share a session, and then one worker waits for the other's turn. */
const WORKER_WAITS = { times: 50, milliseconds: 200 };

interface Opened {
  log: Log;
  /** Absent until the session has a message or a name. */
  row?: Row;
  /** The lease that holds its lock. */
  lease?: Lease;
  closed?: boolean;
}

/** A session that is named by its path is a file, and is left to `files`. */
export function postgresSessions(database: Database, files: SessionStore): SessionStore {
  const { query, transaction } = database;
  const isWorker = database.role === "worker" || database.role === "both";
  /** The locks that this process holds. Postgres would grant it the same lock twice. */
  const locked = new Map<string, Lease>();
  /** Recently closed sessions, by row number, so that a long one is not read again each turn. */
  const cache = new Map<string, Opened>();
  const afterRemove: SessionStore["afterRemove"] = new Set();

  async function tryLock(id: string): Promise<Lease | undefined> {
    const lease = await database.up();
    if (locked.get(id) === lease) return undefined;
    locked.set(id, lease);
    if (await lease.tryLock(`session:${id}`)) return lease;
    locked.delete(id);
    return undefined;
  }

  async function lock(id: string): Promise<Lease> {
    for (let tries = isWorker ? WORKER_WAITS.times : 0; ; tries--) {
      const lease = await tryLock(id);
      if (lease) return lease;
      if (tries === 0) break;
      await setTimeout(WORKER_WAITS.milliseconds);
    }
    const advice = "Leave that chat, or take a copy with --fork.";
    throw new Error(`Session ${id} is open in another process. ${advice}`);
  }

  async function unlock(id: string, lease?: Lease): Promise<void> {
    if (!lease || locked.get(id) !== lease) return;
    locked.delete(id);
    const key = lockFor(`session:${id}`);
    // If the lease has ended, the lock is already released.
    await lease.query("SELECT pg_advisory_unlock($1)", [key]).catch(() => {});
  }

  async function write(opened: Opened, added: Entry[]): Promise<void> {
    const { header, entries } = opened.log;
    const all = [...entries, ...added];
    if (!all.some(({ type }) => type === "message" || type === "session_info")) return;
    if (opened.closed) throw new Error(`Session ${header.id} has been closed. Open it again.`);
    // After an outage a chat locks again. A worker must not: its turn has gone to another worker.
    if (!opened.lease || (opened.lease.lost.aborted && !isWorker))
      opened.lease = await lock(header.id);

    opened.row = await transaction(`entries:${header.id}`, async (query) => {
      opened.lease?.lost.throwIfAborted();
      const row = opened.row ?? (await insertRow(query, header));
      await insertEntries(query, row, all, opened.row ? entries.length : 0);
      return row;
    });
  }

  function begin(contents: Contents): Opened {
    const log: Log = {
      ...contents,
      async append(entry) {
        await write(opened, [entry]);
        log.entries.push(entry);
      },
      async close() {
        if (opened.closed) return;
        opened.closed = true;
        if (isWorker && opened.row) cache.set(opened.row.number, opened);
        for (const number of [...cache.keys()].slice(0, -MAX_CACHED)) cache.delete(number);
        await unlock(log.header.id, opened.lease);
      },
    };
    const opened: Opened = { log };
    return opened;
  }

  async function open(row: Row): Promise<Log> {
    const { header, number } = row;
    const lease = await lock(header.id);
    try {
      const cached = cache.get(number);
      cache.delete(number);
      const known = cached?.log.entries ?? [];
      // The transaction waits for any write that the lock's last holder still has under way.
      const rest = await transaction(`entries:${header.id}`, (query) =>
        entriesFrom(query, row, known.length),
      );
      // Features cache data for each `Log` object, so reuse it only if nobody has added to it.
      const isFresh = cached && rest.length === 0;
      const opened = isFresh ? cached : begin({ header, entries: [...known, ...rest] });
      return Object.assign(opened, { row, lease, closed: false }).log;
    } catch (error) {
      await unlock(header.id, lease);
      throw error;
    }
  }

  return {
    async create(contents) {
      const opened = begin(contents);
      await write(opened, []).catch(async (error) => {
        await opened.log.close();
        throw error;
      });
      return opened.log;
    },

    has: async (id) =>
      Boolean((await query("SELECT FROM brine.sessions WHERE id = $1", [id])).rowCount),
    open: async (id) => await (isAbsolute(id) ? files.open(id) : open(await findRow(query, id))),

    async read(id) {
      if (isAbsolute(id)) return await files.read(id);
      const row = await findRow(query, id);
      return { header: row.header, entries: await entriesFrom(query, row) };
    },

    async remove(id) {
      const { header, number } = await findRow(query, id);
      const lease = await tryLock(header.id);
      if (!lease) return false;
      const removing = query("DELETE FROM brine.sessions WHERE number = $1", [number]);
      await removing.finally(() => unlock(header.id, lease));
      for (const listener of afterRemove) await listener(header.id);
      return true;
    },

    list: (words) => listRows(query, words),
    follow: async () => followRows(database),
    afterRemove,
  };
}
