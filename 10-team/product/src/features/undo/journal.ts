// The journal: for each turn, the steps by which it changed files, and what those files held before.
import type { Role } from "../../../../src/core/sender.ts";
import type { Sql } from "./database.ts";
import type { Version } from "./versions.ts";

/** Identifies a turn. A helper's changes belong to the turn of the person's own session. */
export interface Author {
  session: string;
  /** The id of the person's latest message in that session. `title` is how that message starts. */
  message: string;
  title: string;
  conversation: string;
  folder: string;
  role: Role;
}

export interface TurnRow extends Author {
  id: number;
  process: string;
  time: number;
  /** A JSON list of the folders in which its commands were not watched. */
  unwatched: string;
  /** Why one of its commands was not watched at all. */
  gap: string | null;
  /** Set once the turn has been undone. A higher number was undone later. */
  undone: number | null;
}

/** Why a change seen during a command may be someone else's, or may be unsafe to reverse. */
export type Doubt = "overlap" | "background" | "crash" | "moved";

export interface Step {
  path: string;
  before: Version;
  after: Version;
  doubt?: Doubt | null;
  /** What the file held before, masked. */
  bytes?: Buffer;
}

/** `turn` steps are what /undo reverses, and `undo` steps what /redo does. The rest are `past`. */
export type Kind = "turn" | "undo" | "past";

/** Finds or creates the turn. Work that goes on after an undo counts as a new one. */
export function turnOf(sql: Sql, author: Author, process: string, time: number): number {
  const { session, message, title, conversation, folder, role } = author;
  const id =
    sql.number(
      "SELECT id FROM turns WHERE session = ? AND message = ? AND role = ? AND folder = ? AND undone IS NULL",
      ...[session, message, role, folder],
    ) ||
    sql.number(
      `INSERT INTO turns (session, message, title, conversation, folder, role, process, time, used)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id`,
      ...[session, message, title, conversation, folder, role, process, time],
    );
  touch(sql, id, time);
  return id;
}

/** A turn is kept for a number of days after it was last used. */
export function touch(sql: Sql, turn: number, time: number): void {
  sql.run("UPDATE turns SET used = ? WHERE id = ?", time, turn);
}

/** Contents are saved until the turn holds `maxBytes` of them. */
export function addSteps(
  sql: Sql,
  to: { turn: number; kind: Kind; command?: string; maxBytes?: number },
  steps: Iterable<Step>,
): void {
  const { turn, kind, command = null, maxBytes = Number.POSITIVE_INFINITY } = to;
  let held = sql.number("SELECT bytes FROM turns WHERE id = ?", turn);
  for (const { path, before, after, doubt = null, bytes } of steps) {
    const hash = before?.type === "file" ? before.hash : null;

    if (hash && bytes && !hasContent(sql, hash) && held + bytes.length <= maxBytes) {
      sql.run("INSERT INTO contents VALUES (?, ?)", hash, bytes);
      held += bytes.length;
    }
    sql.run(
      "INSERT INTO steps (turn, kind, command, path, before, after, content, doubt) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      ...[turn, kind, command, path, JSON.stringify(before), JSON.stringify(after), hash, doubt],
    );
  }
  sql.run("UPDATE turns SET bytes = ? WHERE id = ?", held, turn);
}

export function stepsOf(sql: Sql, turn: number, kind: Kind): Step[] {
  return parsed(sql.all("SELECT * FROM steps WHERE turn = ? AND kind = ? ORDER BY id", turn, kind));
}

/** Every turn's steps after the one with this id. */
export function stepsSince(sql: Sql, id: number): Step[] {
  return parsed(sql.all("SELECT * FROM steps WHERE id > ? ORDER BY id", id));
}

/** By path, each list oldest first. */
export function byPath(steps: Step[]): Map<string, Step[]> {
  return Map.groupBy(steps, ({ path }) => path);
}

function parsed(rows: { path: string; before: string; after: string; doubt: Doubt | null }[]) {
  return rows.map(({ path, before, after, doubt }): Step => {
    return { path, before: JSON.parse(before), after: JSON.parse(after), doubt };
  });
}

export function hasContent(sql: Sql, hash: string): boolean {
  return sql.number("SELECT 1 FROM contents WHERE hash = ?", hash) === 1;
}

export function contentOf(sql: Sql, hash: string): Buffer | undefined {
  const [row] = sql.all<{ bytes: Uint8Array }>("SELECT bytes FROM contents WHERE hash = ?", hash);
  return row && Buffer.from(row.bytes.buffer, row.bytes.byteOffset, row.bytes.length);
}

/** The reply or notice that was sent under this key, if any. */
export function sentText(sql: Sql, key: string): string | undefined {
  return sql.all<{ text: string }>("SELECT text FROM said WHERE key = ?", key)[0]?.text;
}

export function recordSent(sql: Sql, key: string, text: string, time: number): void {
  sql.run("INSERT OR REPLACE INTO said VALUES (?, ?, ?)", key, text, time);
}
