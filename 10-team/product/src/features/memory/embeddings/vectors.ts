// The vectors in a scope's index. Each is stored under the hash of its passage, so it outlasts edits
// elsewhere in the file. A search shortlists by the signs of their values, which are small enough to
// keep in memory, and then ranks the shortlist by cosine similarity.

import type { Database } from "../search/database.ts";
import { cosine, quantised, SignTable, signsOf } from "./similarity.ts";

const SHORTLIST = 1000;
/** Deleted vectors take up places on the shortlist, so the signs are read again once there are this many. */
const MOST_DELETED = 100;

const loaded = new WeakMap<Database, { kind: string; signs: SignTable }>();

export function vectorsOf(database: Database, model: string) {
  const { sql, transaction } = database;
  const state = () =>
    sql.get`SELECT model, size, embedding.changes = totals.changes AS isDone FROM embedding, totals`;

  function startAfresh(size: number): void {
    sql.run`DELETE FROM signs`;
    sql.run`DELETE FROM vectors`;
    sql.run`UPDATE embedding SET model = ${model}, size = ${size}, changes = -1`;
    sql.run`CREATE INDEX IF NOT EXISTS texts_by_hash ON texts (hash)`;
  }

  /** The newest first, since a recent note is the likeliest to be asked about. */
  function lacking(most: number, below: number) {
    const rows = sql.all`
      SELECT id, hash, context, text FROM texts
      WHERE id < ${below} AND hash NOT IN (SELECT hash FROM signs) ORDER BY id DESC LIMIT ${BigInt(most)}`;
    return rows.map(({ id, hash, context, text }) => {
      return { id: Number(id), hash: Number(hash), text: `${context}\n${text}`.trim() };
    });
  }

  function signTable(size: number): SignTable {
    const kind = `${model} ${size}`;
    const old = loaded.get(database);
    const kept = () =>
      Number(sql.get`SELECT count(bits) AS n FROM signs WHERE id <= ${old?.signs.lastId ?? 0}`?.n);
    const isUsable = old?.kind === kind && old.signs.length - kept() <= MOST_DELETED;
    const signs = isUsable ? old.signs : new SignTable(size);
    const added = sql.iterate`
      SELECT id, bits FROM signs WHERE id > ${signs.lastId} AND bits NOT NULL ORDER BY id`;
    for (const { id, bits } of added) signs.add(Number(id), bits as Uint8Array);
    loaded.set(database, { kind, signs });
    return signs;
  }

  return {
    isBehind: () => state()?.model !== model || !state()?.isDone,
    hasAny: () => state()?.model === model && Boolean(sql.get`SELECT id FROM vectors LIMIT 1`),

    /** How many of the passages have been through the model. */
    progress() {
      const row = sql.get`SELECT count(*) AS total, count(signs.id) AS done FROM texts LEFT JOIN signs USING (hash)`;
      return { total: Number(row?.total), done: state()?.model === model ? Number(row?.done) : 0 };
    },

    /** The next passages that lack a vector. When none does, the vectors of deleted passages go. */
    missing: (most: number, below = Number.MAX_SAFE_INTEGER) =>
      transaction("IMMEDIATE", () => {
        if (state()?.model !== model) startAfresh(0);
        const next = lacking(most, below);
        const rows = next.length > 0 ? next : lacking(most, Number.MAX_SAFE_INTEGER);
        if (rows.length > 0) return rows;
        const unused = sql.all`DELETE FROM signs WHERE hash NOT IN (SELECT hash FROM texts) RETURNING id`;
        for (const { id = 0 } of unused) sql.run`DELETE FROM vectors WHERE id = ${id}`;
        sql.run`UPDATE embedding SET changes = (SELECT changes FROM totals)`;
        return [];
      }),

    /** A passage with no vector is not asked for again. False if vectors of another size were dropped. */
    save: (made: { hash: number; vector?: number[] }[]) =>
      transaction("IMMEDIATE", () => {
        const old = state()?.model === model ? Number(state()?.size) : 0;
        const size = made.find(({ vector }) => vector)?.vector?.length ?? old;
        if (size !== old) startAfresh(size);
        for (const { hash, vector } of made) {
          const row = sql.get`INSERT OR IGNORE INTO signs (hash, bits)
            VALUES (${hash}, ${vector ? signsOf(vector) : null}) RETURNING id`;
          if (row?.id && vector)
            sql.run`INSERT INTO vectors VALUES (${row.id}, ${quantised(vector)})`;
        }
        return size === old || old === 0;
      }),

    /** The ids of the passages that are nearest to a query's vector, nearest first. */
    nearest(query: number[], most: number): number[] {
      if (state()?.model !== model) return [];
      if (state()?.size !== query.length) {
        // The server now runs another model under the same name.
        startAfresh(query.length);
        return [];
      }
      const shortlist = signTable(query.length).nearest(signsOf(query), Math.max(most, SHORTLIST));
      const rows = sql.all`
        SELECT hash, bytes FROM json_each(${JSON.stringify(shortlist)}) AS wanted
        CROSS JOIN vectors ON vectors.id = wanted.value CROSS JOIN signs ON signs.id = vectors.id`;
      const passagesWith = (hash: number) =>
        sql.all`SELECT id FROM texts WHERE hash = ${hash} ORDER BY id DESC LIMIT ${BigInt(most)}`;
      return rows
        .map(({ hash, bytes }) => ({
          hash: Number(hash),
          score: cosine(query, bytes as Uint8Array),
        }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, most)
        .flatMap(({ hash }) => passagesWith(hash).map(({ id }) => Number(id)))
        .slice(0, most);
    },
  };
}
