// Follows the sessions in Postgres. Each write updates its session's row, and so the row's `xmin`,
// the id of the transaction that wrote it. That tells what has changed, whatever the clocks say.
import type { Header } from "../../../../src/core/entries.ts";
import { VERSION } from "../../base/sessions/format.ts";
import type { Changes, Follower, Piece } from "../../core/session-store.ts";
import type { Database } from "./database.ts";

const PAGE = 200;

// One statement, so that all three come from one snapshot. `oldest` is the oldest transaction that
// was still running, so whatever the snapshot lacks is written by that one or a later one.
const CHANGES = `
  SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS oldest, count(*)::int AS total,
    json_agg(ARRAY[id, number || ' ' || xmin])
      FILTER (WHERE $1::xid8 IS NULL OR age(xmin) <= age(xid($1::xid8))) AS changed
  FROM brine.sessions`;

export function followRows({ query, name }: Database): Follower {
  let since: string | undefined;
  const known = new Set<string>();

  async function changes(all: boolean): Promise<Changes> {
    const isAll = all || !since;
    const { rows } = await query(CHANGES, [isAll ? null : since]);
    const { oldest, total, changed } = rows[0];
    const versions = new Map<string, string>(changed ?? []);
    if (isAll) known.clear();
    for (const id of versions.keys()) known.add(id);
    // A deleted row leaves only a lower count. Transaction ids go back in a restored database.
    const needsAll = known.size !== total || BigInt(oldest) < BigInt(since ?? 0);
    if (!isAll && needsAll) return await changes(true);
    since = oldest;
    return { versions, isAll };
  }

  /** A position is the session's row number and a count of entries. */
  async function* read(id: string, after?: string): AsyncGenerator<Piece> {
    const found = await query("SELECT number, header FROM brine.sessions WHERE id = $1", [id]);
    const [row] = found.rows;
    if (!row) return;
    const header: Header = JSON.parse(row.header);
    const [number = row.number, start = 0] = after?.split(" ") ?? [];
    if (number !== row.number || header.version > VERSION) return;
    for (let first = Number(start); ; first += PAGE) {
      const { rows } = await query(
        `SELECT entry FROM brine.entries WHERE session = $1 AND sequence >= $2
         ORDER BY sequence LIMIT ${PAGE}`,
        [number, first],
      );
      const entries = rows.map(({ entry }) => JSON.parse(entry));
      yield { header, entries, position: `${number} ${first + rows.length}` };
      if (rows.length < PAGE) return;
    }
  }

  return { place: name, changes, read, close() {} };
}
