// The interface of the storage for conversations' records. A record has a head, and rows that change.

export interface Row<Data> {
  id: string;
  position: number;
  /** Unique in its record, and higher at each change. */
  revision: number;
  session?: string;
  /** A row that is not shown is left out of pages, but is still reported as a change. */
  isShown: boolean;
  /** It waits for an outcome. */
  isOpen: boolean;
  /** It is never pruned. */
  isKept: boolean;
  /** The ids of the files that it needs, with spaces between them. */
  files: string;
  data: Data;
}

export type Selection =
  | { ids: string[] }
  | { session: string }
  | { isOpen: true }
  /** The rows that have changed since this revision. */
  | { after: number; most: number }
  /** The last shown rows below this position. */
  | { before: number; most: number };

export interface Commit<Head, Data> {
  /** The revision that the change was worked out from. It is 0 for a new record. */
  from: number;
  head: Head;
  rows: Row<Data>[];
  /** Rows whose revision is lower are deleted, unless they are kept. */
  pruneBelow: number;
}

export interface RecordTable<Head extends { revision: number }, Data> {
  head(record: string): Promise<Head | undefined>;
  /** In no particular order. */
  rows(record: string, selection: Selection): Promise<Row<Data>[]>;
  /** Atomic and durable. Returns false, and changes nothing, if the record is no longer at `from`. */
  commit(record: string, commit: Commit<Head, Data>): Promise<boolean>;
  /** The records that have a row of this session. */
  recordsWith(session: string): Promise<string[]>;
  /** The files that any row needs. */
  files(): Promise<Set<string>>;
}

declare module "../../../src/core/queue.ts" {
  interface Store {
    records<Head extends { revision: number }, Data>(): RecordTable<Head, Data>;
  }
}

/** Both databases have these columns. They differ in how they give booleans and large numbers. */
export function rowOf<Data>(columns: Record<string, unknown>): Row<Data> {
  return {
    id: String(columns.id),
    position: Number(columns.position),
    revision: Number(columns.revision),
    session: columns.session === null ? undefined : String(columns.session),
    isShown: Boolean(columns.shown),
    isOpen: Boolean(columns.open),
    isKept: Boolean(columns.kept),
    files: String(columns.files),
    data: JSON.parse(String(columns.data)),
  };
}

export function fileIdsIn(rows: Record<string, unknown>[]): Set<string> {
  return new Set(rows.flatMap(({ files }) => String(files).split(" ")));
}
