// The state of the person's messages, from their arrival until they are answered or dropped.
import type { Item, PersonItem } from "../../../http/record.ts";
import type { Edit } from "./edit.ts";
import { isKind, itemOf } from "./items.ts";
import type { Records } from "./records.ts";

export interface Arrival extends Pick<PersonItem, "text" | "files"> {
  source: string;
  id: string;
}

interface Steps {
  /** Throws to refuse a message that is not stored yet. */
  check(edit: Edit): Promise<void>;
  /** Puts the message in the inbox. It must be idempotent. */
  send(): Promise<void>;
}

/**
 * The item is hidden until the inbox has the message. So after a crash in between, no client takes it
 * for stored, and its sender sends it again.
 */
export async function acceptMessage(
  records: Records,
  { source, id, text, files }: Arrival,
  { check, send }: Steps,
): Promise<Item> {
  const known = await records.edit(source, async (edit) => {
    const old = await edit.get(id);
    if (old && old.hidden !== "unsent") return old;
    await check(edit);
    const content = { kind: "message", text, files, state: "waiting" } as const;
    edit.appendHere({ id, hidden: "unsent", content });
    return undefined;
  });
  if (known) return itemOf(known);

  await send();
  return await records.edit(source, async (edit) => {
    await showMessage(edit, id);
    const item = await edit.get(id);
    if (!item) throw new Error("The message has left the record.");
    return itemOf(item);
  });
}

export async function showMessage(edit: Edit, id: string): Promise<void> {
  const item = await edit.get(id);
  if (item?.hidden === "unsent") edit.appendHere({ ...item, hidden: undefined });
}

/** Marks a waiting message as taken, or with a `reason` as dropped, and moves it to the end. */
export async function endWait(edit: Edit, id: string, reason?: string): Promise<void> {
  const item = await edit.get(id);
  if (!isKind(item, "message") || item.content.state !== "waiting") return;
  const content = { ...item.content, state: reason ? "dropped" : "taken", reason } as const;
  edit.appendHere({ ...item, hidden: undefined, content });
}
