// Conversations' records as rows in SQLite.
import {
  type Commit,
  fileIdsIn,
  type RecordTable,
  rowOf,
  type Selection,
} from "../../core/record-table.ts";
import type { Database } from "./database.ts";

export function sqliteRecords<Head extends { revision: number }, Data>({
  sql,
  write,
}: Database): RecordTable<Head, Data> {
  function headOf(record: string): Head | undefined {
    const row = sql.get`SELECT head FROM records WHERE name = ${record}`;
    return row && JSON.parse(String(row.head));
  }

  function select(record: string, selection: Selection) {
    if ("ids" in selection) {
      return selection.ids.flatMap(
        (id) => sql.all`SELECT * FROM record_rows WHERE record = ${record} AND id = ${id}`,
      );
    }
    if ("session" in selection) {
      return sql.all`SELECT * FROM record_rows
        WHERE session = ${selection.session} AND record = ${record}`;
    }
    if ("isOpen" in selection) {
      return sql.all`SELECT * FROM record_rows INDEXED BY record_rows_open
        WHERE record = ${record} AND open`;
    }
    if ("after" in selection) {
      return sql.all`SELECT * FROM record_rows WHERE record = ${record}
        AND revision > ${selection.after} LIMIT +${selection.most}`;
    }
    return sql.all`SELECT * FROM record_rows WHERE record = ${record} AND shown
      AND position < ${selection.before} ORDER BY position DESC LIMIT +${selection.most}`;
  }

  function apply(record: string, { from, head, rows, pruneBelow }: Commit<Head, Data>): boolean {
    if ((headOf(record)?.revision ?? 0) !== from) return false;
    sql.run`REPLACE INTO records VALUES (${record}, ${JSON.stringify(head)})`;
    for (const row of rows) {
      sql.run`REPLACE INTO record_rows VALUES (${record}, ${row.id}, ${row.position},
        ${row.revision}, ${row.session ?? null}, ${Number(row.isShown)}, ${Number(row.isOpen)},
        ${Number(row.isKept)}, ${row.files}, ${JSON.stringify(row.data)})`;
    }
    sql.run`DELETE FROM record_rows WHERE record = ${record} AND revision < ${pruneBelow} AND NOT kept`;
    return true;
  }

  return {
    head: async (record) => headOf(record),
    rows: async (record, selection) => select(record, selection).map(rowOf<Data>),
    commit: (record, commit) => write(() => apply(record, commit)),
    async recordsWith(session) {
      const rows = sql.all`SELECT DISTINCT record FROM record_rows WHERE session = ${session}`;
      return rows.map(({ record }) => String(record));
    },
    files: async () => fileIdsIn(sql.all`SELECT files FROM record_rows WHERE files != ''`),
  };
}
