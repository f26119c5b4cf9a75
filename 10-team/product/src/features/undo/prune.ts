// Keeps what undo stores within its limits of age and size. The least recently used goes first.

import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY } from "../../lib/duration.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Sql } from "./database.ts";
import type { Store } from "./store.ts";

const MAX_TURNS = 1000;
/** Limited, because each background command keeps a listing of its folder. */
const MAX_BACKGROUND = 20;

export function prune(sql: Sql, store: Store): void {
  const { days, max_bytes } = store.settings;
  const oldest = store.time() - days * DAY;
  pruneTurns(sql, oldest, max_bytes);
  // Replies expire, as they only guard against redelivery. Notices stay, so that none is repeated.
  sql.run("DELETE FROM said WHERE time < ? AND key LIKE 'reply %'", oldest);

  // A snapshot also holds old contents, so it is deleted whole and rebuilt when needed.
  sql.run(
    `DELETE FROM snapshots WHERE id IN (
       SELECT id FROM (SELECT id, time, sum(bytes) OVER (ORDER BY used DESC, id) AS total FROM snapshots)
       WHERE time < ? OR total > ?
     ) AND id NOT IN (SELECT snapshot FROM commands WHERE ended IS NULL AND NOT background)`,
    ...[oldest, max_bytes],
  );
  const ids = (query: string) => sql.all<{ id: string }>(query).map(({ id }) => id);
  keepOnly(store.snapshotFolder, ids("SELECT id FROM snapshots"));
  keepOnly(store.manifestFile, ids("SELECT id FROM commands WHERE ended IS NULL"));
}

function pruneTurns(sql: Sql, oldest: number, maxBytes: number): void {
  // A command that has ended matters only to those that were running at the same time.
  sql.run(
    `DELETE FROM commands WHERE ended < coalesce(
       (SELECT min(started) FROM commands WHERE ended IS NULL AND NOT background), ended + 1)`,
  );
  const stale = `SELECT id FROM commands WHERE background ORDER BY started DESC LIMIT -1 OFFSET ${MAX_BACKGROUND}`;
  sql.run(
    `UPDATE turns SET gap = 'one ran in the background, too long ago'
     WHERE id IN (SELECT turn FROM commands WHERE id IN (${stale}))`,
  );
  sql.run(`DELETE FROM commands WHERE id IN (${stale})`);

  const count = () => sql.number("SELECT count(*) FROM turns");
  const before = count();
  sql.run(
    `DELETE FROM turns WHERE used < ? OR (
       gap IS NULL AND unwatched = '[]' AND id NOT IN (SELECT turn FROM commands)
       AND NOT EXISTS (SELECT 1 FROM steps WHERE turn = turns.id))`,
    oldest,
  );
  const dropUnused = () =>
    sql.run("DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM steps WHERE content = hash)");
  if (count() < before) dropUnused();

  const pages = () => sql.number("PRAGMA page_count") - sql.number("PRAGMA freelist_count");
  const isOver = () => count() > MAX_TURNS || pages() * sql.number("PRAGMA page_size") > maxBytes;
  while (count() > 1 && isOver()) {
    sql.run("DELETE FROM turns WHERE id = (SELECT id FROM turns ORDER BY used, id LIMIT 1)");
    dropUnused();
  }
}

function keepOnly(pathOf: (id: string) => string, ids: string[]): void {
  const folder = dirname(pathOf("any"));
  const kept = new Set(ids.map(pathOf));
  for (const name of entriesOf(folder)) {
    if (!kept.has(join(folder, name))) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
