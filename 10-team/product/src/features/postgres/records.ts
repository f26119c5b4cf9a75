// Conversations' records as rows in Postgres.
import { fileIdsIn, type RecordTable, rowOf, type Selection } from "../../core/record-table.ts";
import type { Database, Query } from "./database.ts";

const REPLACE_HEAD = `INSERT INTO brine.records VALUES ($1, $2)
  ON CONFLICT (name) DO UPDATE SET head = excluded.head`;
const REMOVE_ROWS = `DELETE FROM brine.record_rows
  WHERE record = $1 AND (id = ANY ($2) OR (revision < $3 AND NOT kept))`;
const INSERT_ROWS = `INSERT INTO brine.record_rows SELECT $1, * FROM unnest($2::text[], $3::bigint[],
  $4::bigint[], $5::text[], $6::boolean[], $7::boolean[], $8::boolean[], $9::text[], $10::text[])`;
/** In the order of the table's columns. */
const FIELDS = [
  "id",
  "position",
  "revision",
  "session",
  "isShown",
  "isOpen",
  "isKept",
  "files",
] as const;

export function postgresRecords<Head extends { revision: number }, Data>(
  database: Database,
): RecordTable<Head, Data> {
  async function headOf(query: Query, record: string): Promise<Head | undefined> {
    const { rows } = await query("SELECT head FROM brine.records WHERE name = $1", [record]);
    return rows[0] && JSON.parse(rows[0].head);
  }

  return {
    head: (record) => headOf(database.query, record),

    async rows(record, selection) {
      const [condition, ...values] = conditionOf(selection);
      const sql = `SELECT * FROM brine.record_rows WHERE record = $1 AND ${condition}`;
      return (await database.query(sql, [record, ...values])).rows.map(rowOf<Data>);
    },

    commit: (record, { from, head, rows, pruneBelow }) =>
      database.transaction(`record:${record}`, async (query) => {
        if (((await headOf(query, record))?.revision ?? 0) !== from) return false;
        const columns = FIELDS.map((field) => rows.map((row) => row[field] ?? null));
        const data = rows.map((row) => JSON.stringify(row.data));
        await query(REPLACE_HEAD, [record, JSON.stringify(head)]);
        await query(REMOVE_ROWS, [record, rows.map(({ id }) => id), pruneBelow]);
        await query(INSERT_ROWS, [record, ...columns, data]);
        return true;
      }),

    async recordsWith(session) {
      const sql = "SELECT DISTINCT record FROM brine.record_rows WHERE session = $1";
      return (await database.query(sql, [session])).rows.map(({ record }) => record);
    },

    async files() {
      const { rows } = await database.query(
        "SELECT files FROM brine.record_rows WHERE files != ''",
      );
      return fileIdsIn(rows);
    },
  };
}

/** SQL whose parameters start at $2, and their values. */
function conditionOf(selection: Selection): [string, ...unknown[]] {
  if ("ids" in selection) return ["id = ANY ($2)", selection.ids];
  if ("session" in selection) return ["session = $2", selection.session];
  if ("isOpen" in selection) return ["open"];
  if ("after" in selection) return ["revision > $2 LIMIT $3", selection.after, selection.most];
  const latest = "shown AND position < $2 ORDER BY position DESC LIMIT $3";
  return [latest, selection.before, selection.most];
}
