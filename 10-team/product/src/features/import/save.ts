// Stores an imported session, or adds to it what its source has gained since the last import.
import { hash, randomUUID } from "node:crypto";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Contents, SessionStore } from "../../core/session-store.ts";
import { nameIn } from "../../core/session-tree.ts";

export type Outcome = "new" | "longer" | "known" | "empty";

/** A stable id in UUID form. The source's own id might not be a valid file name. */
export function idFor(key: string): string {
  return hash("sha256", key).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

export async function save(store: SessionStore, contents: Contents): Promise<Outcome> {
  const { header, entries } = contents;
  if (!entries.some(({ type }) => type === "message")) return "empty";
  if (!(await store.has(header.id))) {
    await (await store.create(contents)).close();
    // The index of names is updated only when a name is appended or its session is opened.
    if (nameIn(entries)) await (await store.open(header.id)).close();
    return "new";
  }
  if (without(entries, (await store.read(header.id)).entries).length === 0) return "known";

  const log = await store.open(header.id);
  try {
    const last = log.entries.at(-1);
    const added = without(entries, log.entries);
    for (const entry of added) await log.append(entry);
    // If the chat was also continued in Brine, that stays current and the import is a side branch.
    if (last && without([last], entries).length > 0) {
      const parentId = last.type === "branch" ? last.parentId : last.id;
      const place = { id: randomUUID().slice(0, 8), parentId, timestamp: last.timestamp };
      await log.append({ type: "branch", fromId: added.at(-1)?.id ?? null, ...place });
    }
    return "longer";
  } finally {
    await log.close();
  }
}

function without(entries: Entry[], others: Entry[]): Entry[] {
  const ids = new Set(others.map(({ id }) => id));
  return entries.filter(({ id }) => !ids.has(id));
}
