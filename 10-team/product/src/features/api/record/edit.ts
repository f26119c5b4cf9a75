// One change to a record. It reads what it needs, and its writes are then committed together.
import type { RecordTable, Selection } from "../../../core/record-table.ts";
import type { Head, NewItem, Stored } from "./items.ts";

export type Table = RecordTable<Head, Stored>;

export class Edit {
  readonly head: Head;
  /** What has been written, by id. */
  readonly written = new Map<string, Stored>();
  readonly source: string;
  readonly #table: Table;
  readonly #time: string;

  constructor(table: Table, source: string, head: Head, now: Date) {
    this.head = { ...head };
    this.source = source;
    this.#table = table;
    this.#time = now.toISOString();
  }

  /** In order of position. An item that this edit has added is found only by its id. */
  async select(selection: Selection): Promise<Stored[]> {
    const rows = await this.#table.rows(this.source, selection);
    const ids = "ids" in selection ? selection.ids : rows.map(({ id }) => id);
    const stored = new Map(rows.map(({ id, data }) => [id, data]));
    const items = ids.flatMap((id) => this.written.get(id) ?? stored.get(id) ?? []);
    return items.sort((first, second) => first.position - second.position);
  }

  async get(id: string): Promise<Stored | undefined> {
    return (await this.select({ ids: [id] }))[0];
  }

  /** Changes an item in its place. */
  save(item: Stored): void {
    this.written.set(item.id, { ...item, revision: ++this.head.revision });
  }

  /** Adds an item at the end, or moves it there. */
  append(item: NewItem): void {
    const { time = this.#time } = item;
    this.save({ ...item, time, position: ++this.head.position, revision: 0 });
  }

  /** Like `append`, for an item that belongs after the session's latest entry. */
  appendHere(item: NewItem): void {
    this.append({ ...item, session: this.head.session, entry: this.head.entry });
  }
}
