// The journal's record of each command: when it ran, in which process, and from which snapshot.
import { randomUUID } from "node:crypto";
import { isInside } from "../../lib/real-path.ts";
import type { Period } from "./compare.ts";
import type { Sql } from "./database.ts";
import { type Author, turnOf } from "./journal.ts";
import type { Store } from "./store.ts";

export interface Run {
  id: string;
  turn: number;
  snapshot: string;
  process: string;
  background: number;
  /** By the real clock, to compare with the times of files. */
  started: number;
  ended: number | null;
  /** The id of the journal's latest step when the command started. */
  lastStep: number;
  folder: string;
  session: string;
}

const RUNS = "SELECT commands.*, folder, session FROM commands JOIN turns ON turns.id = turn";

export function addRun(sql: Sql, store: Store, author: Author, background: boolean): Run {
  const { folder, session } = author;
  const [time, process] = [store.time(), store.processes.own];
  const [snapshot] = sql.all<{ id: string }>(
    `INSERT INTO snapshots (id, folder, time, used) VALUES (?, ?, ?, ?)
     ON CONFLICT (folder) DO UPDATE SET used = excluded.used RETURNING id`,
    ...[randomUUID(), folder, time, time],
  );
  const row = {
    id: randomUUID(),
    turn: turnOf(sql, author, process, time),
    snapshot: snapshot?.id ?? "",
    process,
    background: Number(background),
    started: Date.now(),
    ended: null,
    lastStep: sql.number("SELECT max(id) FROM steps"),
  };
  sql.run("INSERT INTO commands VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...Object.values(row));
  return { ...row, folder, session };
}

/** `gap` says why its changes are not covered. There is none for a command that never started. */
export function dropRun(sql: Sql, { id, turn }: Run, gap?: string): void {
  sql.run("DELETE FROM commands WHERE id = ?", id);
  if (gap) sql.run("UPDATE turns SET gap = ? WHERE id = ?", gap, turn);
}

/** Foreground commands come first. */
export function openRunsOf(sql: Sql, turn: number): Run[] {
  return sql.all(`${RUNS} WHERE turn = ? AND ended IS NULL ORDER BY background, started`, turn);
}

export function othersRuns(sql: Sql, process: string): Run[] {
  const where = "commands.process != ? AND ended IS NULL AND NOT background";
  return sql.all(`${RUNS} WHERE ${where}`, process);
}

/** Two processes may find an abandoned run at once. This is true for only one of them. */
export function takeOver(sql: Sql, run: Run, process: string): boolean {
  const claim = "UPDATE commands SET process = ? WHERE id = ? AND process = ? RETURNING 1";
  return sql.number(claim, process, run.id, run.process) === 1;
}

/** When other chats' commands were running in this folder, or in one inside or around it. */
export function overlaps(sql: Sql, { folder, session, started }: Run): Period[] {
  const query = `${RUNS} WHERE session != ? AND NOT background AND (ended IS NULL OR ended >= ?)`;
  return sql
    .all<Run>(query, session, started)
    .filter((other) => isInside(folder, other.folder) || isInside(other.folder, folder))
    .map((other) => ({ from: other.started, to: other.ended ?? undefined, doubt: "overlap" }));
}
