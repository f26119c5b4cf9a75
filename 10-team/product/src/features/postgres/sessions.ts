// Keeps sessions in Postgres. A lock says who has one open, and the unique number of each entry
// stops a writer that has lost its lock without knowing it.
import { isAbsolute } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Contents, Log, SessionStore } from "../../core/session-store.ts";
import type { Database } from "./database.ts";
import type { Line } from "./link.ts";
import {
  entriesFrom,
  findRow,
  insertEntries,
  insertRow,
  listRows,
  type Row,
} from "./session-rows.ts";

const MOST_CACHED = 100;
/** Two conversations can share a session, and then one worker waits for the other's turn. */
const WORKER_WAITS = { times: 50, milliseconds: 200 };

interface Opened {
  log: Log;
  /** Absent until the session is worth storing. */
  row?: Row;
  /** The line that holds its lock. */
  line?: Line;
  closed?: boolean;
}

/** A session that is named by its path is still a file, and is left to `files`. */
export function postgresSessions(database: Database, files: SessionStore): SessionStore {
  const { query, transaction } = database;
  const isWorker = database.duty === "worker" || database.duty === "both";
  /** Postgres would grant a lock again to the line that has it. */
  const locked = new Map<string, Line>();
  /** Those that were closed last, by their row's number, so that a long one is not read each turn. */
  const cache = new Map<string, Opened>();

  async function tryLock(id: string): Promise<Line | undefined> {
    const line = await database.up();
    if (locked.get(id) === line) return undefined;
    locked.set(id, line);
    const key = database.lockFor(`session:${id}`);
    const [row] = await line.ask("SELECT pg_try_advisory_lock($1) AS got", [key]);
    if (!row?.got) locked.delete(id);
    return row?.got ? line : undefined;
  }

  async function lock(id: string): Promise<Line> {
    for (let tries = isWorker ? WORKER_WAITS.times : 0; ; tries--) {
      const line = await tryLock(id);
      if (line) return line;
      if (tries === 0) break;
      await setTimeout(WORKER_WAITS.milliseconds);
    }
    const advice = "Leave that chat, or take a copy with --fork.";
    throw new Error(`Session ${id} is open in another process. ${advice}`);
  }

  async function unlock(id: string, line?: Line): Promise<void> {
    if (!line || locked.get(id) !== line) return;
    locked.delete(id);
    const key = database.lockFor(`session:${id}`);
    // A line that is lost has let go already.
    await line.ask("SELECT pg_advisory_unlock($1)", [key]).catch(() => {});
  }

  async function write(opened: Opened, added: Entry[]): Promise<void> {
    const { header, entries } = opened.log;
    const all = [...entries, ...added];
    if (!all.some(({ type }) => type === "message" || type === "session_info")) return;
    if (opened.closed) throw new Error(`Session ${header.id} has been closed. Open it again.`);
    // A chat carries on after an outage. A worker's turn has been handed to another by then.
    if (!opened.line || (opened.line.lost.aborted && !isWorker))
      opened.line = await lock(header.id);

    opened.row = await transaction(`entries:${header.id}`, async (query) => {
      opened.line?.lost.throwIfAborted();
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
        for (const number of [...cache.keys()].slice(0, -MOST_CACHED)) cache.delete(number);
        await unlock(log.header.id, opened.line);
      },
    };
    const opened: Opened = { log };
    return opened;
  }

  async function open(row: Row): Promise<Log> {
    const { header, number } = row;
    const line = await lock(header.id);
    try {
      const cached = cache.get(number);
      cache.delete(number);
      const known = cached?.log.entries ?? [];
      // It waits for any write that the last holder of the lock has under way.
      const rest = await transaction(`entries:${header.id}`, (query) =>
        entriesFrom(query, row, known.length),
      );
      // Features keep notes on a log, which hold only if no other process has added to it.
      const isFresh = cached && rest.length === 0;
      const opened = isFresh ? cached : begin({ header, entries: [...known, ...rest] });
      return Object.assign(opened, { row, line, closed: false }).log;
    } catch (error) {
      await unlock(header.id, line);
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
      const line = await tryLock(header.id);
      if (!line) return false;
      const removing = query("DELETE FROM brine.sessions WHERE number = $1", [number]);
      await removing.finally(() => unlock(header.id, line));
      return true;
    },

    list: (words) => listRows(query, words),
  };
}
