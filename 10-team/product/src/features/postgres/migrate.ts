// `storage migrate`: copies a workspace's files and SQLite data to Postgres. Each item is marked once
// copied, so a second run does not bring back what has since been done or deleted.

import { existsSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import type { Store } from "../../../../src/core/queue.ts";
import { VERSION } from "../../base/store/database.ts";
import type { UsualStorage } from "../../base/store/storage.ts";
import { rowOf } from "../../core/record-table.ts";
import type { Contents, SessionStore } from "../../core/session-store.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import type { Database } from "./database.ts";
import { hasTables } from "./schema.ts";

interface Target {
  database: Database;
  store: Store;
  sessions: SessionStore;
}

export async function migrate(from: string, to: Target, { files, warn }: UsualStorage) {
  // Opened first, so that nothing is copied if the file is damaged or too new.
  using old = await openOld(from);
  const sessions = await moveSessions(files, to, warn);
  const keys = old ? await moveState(old, to) : 0;
  if (old) await moveRecords(old, to);
  const jobs = old ? await moveJobs(old, to) : 0;
  const copied = `${count(sessions, "session")}, ${count(jobs, "waiting job")}`;
  return `Copied ${copied} and ${count(keys, "state key")} to Postgres. Nothing was deleted.`;
}

/** How many jobs are waiting in SQLite, and have not been copied. */
export async function countUnmigrated(from: string, { query, name }: Database): Promise<number> {
  using old = await openOld(from);
  const ids = old?.prepare("SELECT id FROM jobs").all() ?? [];
  if (ids.length === 0 || !(await hasTables(query, name))) return ids.length;
  const marks = ids.map(({ id }) => `migrated:job:${id}`);
  const { rowCount } = await query("SELECT FROM brine.state WHERE key = ANY ($1)", [marks]);
  return ids.length - Number(rowCount);
}

async function openOld(file: string): Promise<DatabaseSync | undefined> {
  if (!existsSync(file)) return undefined;
  const { DatabaseSync } = await import("node:sqlite");
  using opened = new DisposableStack();
  let old: DatabaseSync;
  let found: number;
  try {
    old = opened.use(new DatabaseSync(file, { readOnly: true, timeout: 5000 }));
    found = Number(old.prepare("PRAGMA user_version").get()?.user_version);
  } catch (cause) {
    const advice = "Restore it from a backup, or move it away to do without its queues.";
    throw new Error(`${file} cannot be read (${describeError(cause)}). ${advice}`, { cause });
  }
  if (found > VERSION)
    throw new Error(`${file} was written by a newer ${NAME}. Upgrade to use it.`);
  if (found === 0) return undefined;
  opened.move();
  return old;
}

async function moveSessions(files: SessionStore, to: Target, warn: (text: string) => void) {
  let moved = 0;
  for await (const { id } of files.list()) {
    try {
      const { header, entries } = await files.read(id);
      const mark = `migrated:session:${id}`;
      if ((await to.store.get(mark)) === entries.length) continue;
      // The file's name is the id. A file that was copied by hand has the original's id inside.
      await copy({ header: { ...header, id }, entries }, to.sessions);
      await to.store.set(mark, entries.length);
      moved++;
    } catch (error) {
      if (!to.database.isUp()) throw error;
      warn(`The session ${id} was not copied. ${describeError(error)}`);
    }
  }
  return moved;
}

async function copy({ header, entries }: Contents, sessions: SessionStore): Promise<void> {
  const isKnown = await sessions.has(header.id);
  const log = await (isKnown ? sessions.open(header.id) : sessions.create({ header, entries }));
  try {
    if (log.entries.some(({ id }, index) => id !== (entries[index]?.id ?? id))) {
      throw new Error("It was continued both in its file and in Postgres. Use --fork <its file>.");
    }
    for (const entry of entries.slice(log.entries.length)) await log.append(entry);
  } finally {
    await log.close();
  }
}

/** A key that Postgres already has is newer, and is kept. */
async function moveState(old: DatabaseSync, { database }: Target): Promise<number> {
  const rows = old.prepare("SELECT key, value FROM state").all();
  const { rowCount } = await database.query(
    "INSERT INTO brine.state SELECT * FROM unnest($1::text[], $2::text[]) ON CONFLICT DO NOTHING",
    [rows.map(({ key }) => key), rows.map(({ value }) => value)],
  );
  return Number(rowCount);
}

/** A record that Postgres already has is newer, and is kept. */
async function moveRecords(old: DatabaseSync, { store }: Target): Promise<void> {
  if (!old.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'records'").get()) return;
  const rowsOf = old.prepare("SELECT * FROM record_rows WHERE record = ?");
  for (const { name, head } of old.prepare("SELECT * FROM records").all()) {
    const rows = rowsOf.all(String(name)).map(rowOf);
    const commit = { from: 0, head: JSON.parse(String(head)), rows, pruneBelow: 0 };
    await store.records().commit(String(name), commit);
  }
}

async function moveJobs(old: DatabaseSync, { database, store }: Target): Promise<number> {
  let moved = 0;
  for (const row of old.prepare("SELECT * FROM jobs ORDER BY number").iterate()) {
    const job = { id: String(row.id), lane: String(row.lane), data: JSON.parse(String(row.data)) };
    const mark = `migrated:job:${job.id}`;
    if (await store.get(mark)) continue;
    if ((await store.queue(String(row.queue)).add(job)) === "stored") moved++;
    if (row.state === "taken" || row.interrupted) {
      await database.query("UPDATE brine.jobs SET interrupted = true WHERE id = $1", [job.id]);
    }
    await store.set(mark, true);
  }
  // Copies the ids of finished jobs, so that a message delivered again is still ignored.
  const done = old.prepare("SELECT * FROM seen WHERE id NOT IN (SELECT id FROM jobs)").all();
  await database.query(
    "INSERT INTO brine.seen SELECT * FROM unnest($1::text[], $2::bigint[]) ON CONFLICT DO NOTHING",
    [done.map(({ id }) => id), done.map(({ time }) => time)],
  );
  return moved;
}
