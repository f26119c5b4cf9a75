// Changes records, one edit at a time. Each process may write, so an edit is retried if another wins.
import { isDeepStrictEqual } from "node:util";
import type { App } from "../../../base/app.ts";
import { redactAll } from "../../../lib/secrets.ts";
import { Slots } from "../../../lib/slots.ts";
import { Edit, type Table } from "./edit.ts";
import { type Head, rowFor, type Stored } from "./items.ts";

/** An item is pruned once the record has had this many later changes. */
export const KEPT_CHANGES = 20_000;
const EMPTY: Head = { revision: 0, position: 0, read: 0 };
const NEVER = new AbortController().signal;

interface Options {
  /** Fills a new record. */
  seed(edit: Edit): Promise<void>;
  changed(source: string): void;
}

export type Records = ReturnType<typeof openRecords>;

export function openRecords({ store, secretsOf, now }: App, { seed, changed }: Options) {
  const table: Table = store.records();
  const slots = new Slots();

  /** Creates the record if need be. Edits run in the order of the calls, and `work` may run again. */
  async function edit<Result>(source: string, work: (edit: Edit) => Promise<Result>) {
    using _slot = await slots.take(source, 1, NEVER);
    while (true) {
      const found = await table.head(source);
      if (!found) {
        await attempt(source, EMPTY, seed);
        continue;
      }
      const done = await attempt(source, found, work);
      if (done) return done.result;
    }
  }

  async function attempt<Result>(source: string, old: Head, work: (edit: Edit) => Promise<Result>) {
    const edit = new Edit(table, source, old, now());
    const result = await work(edit);
    const { head, written } = edit;
    if (old !== EMPTY && isDeepStrictEqual(head, old)) return { result };

    head.revision++;
    const secrets = secretsOf();
    const masked = (item: Stored) => ({ ...item, content: redactAll(item.content, secrets) });
    const rows = [...written.values()].map(masked).map(rowFor);
    const pruneBelow = head.revision - KEPT_CHANGES;
    if (!(await table.commit(source, { from: old.revision, head, rows, pruneBelow }))) return;
    changed(source);
    return { result };
  }

  return { table, edit };
}
