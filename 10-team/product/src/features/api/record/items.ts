// A record as it is stored: its head, and its items with what only the server needs to know of them.
import type { Row } from "../../../core/record-table.ts";
import type { Choice, Content, Item } from "../../../http/record.ts";

export interface Head {
  revision: number;
  /** The highest position that has been given out. */
  position: number;
  read: number;
  /** The session that the conversation is in, and the last of its entries that has been recorded. */
  session?: string;
  agent?: string;
  entry?: string;
  /** The entry that was recorded last, in any session. A draft that follows another is out of date. */
  latest?: string;
  /** The reply that has `changedFiles`, the entry that began its turn, and those buttons. */
  undoable?: { item: string; turn: string; buttons?: Choice[] };
}

export interface Stored<Shown extends Content = Content> {
  id: string;
  position: number;
  revision: number;
  time: string;
  session?: string;
  /** The session's entry that it shows, or that it came after. It is hidden when that entry is. */
  entry?: string;
  /** `branch`: the conversation has left its branch. `unsent`: the inbox may not have it yet. */
  hidden?: "branch" | "unsent";
  /** For a call: the model's id for it, and the approval request that it has waited for. */
  call?: string;
  request?: string;
  content: Shown;
}

export type NewItem = Omit<Stored, "position" | "revision" | "time"> & { time?: string };

export type OfKind<Kind extends Content["kind"]> = Stored<Extract<Content, { kind: Kind }>>;

export function isKind<Kind extends Content["kind"]>(
  item: Stored | undefined,
  kind: Kind,
): item is OfKind<Kind> {
  return item?.content.kind === kind;
}

export function isOpen({ content, hidden }: Pick<Stored, "content" | "hidden">): boolean {
  const state = "state" in content ? content.state : "";
  return hidden !== "unsent" && ["waiting", "running", "asked", "pending"].includes(state);
}

export function rowFor(item: Stored): Row<Stored> {
  const { id, position, revision, session, hidden, content } = item;
  const received = content.kind === "message" ? content.files : [];
  const files = content.kind === "file" ? [content.file] : received;
  return {
    id,
    position,
    revision,
    session,
    isShown: !hidden && content.kind !== "removed",
    isOpen: isOpen(item),
    isKept: isOpen(item) || content.kind === "file",
    files: files.map((file) => file.id).join(" "),
    data: item,
  };
}

/** The item as a client gets it. */
export function itemOf({ id, position, revision, time, session, hidden, content }: Stored): Item {
  if (hidden) return { kind: "removed", id, position, revision, time };
  return { ...content, id, position, revision, time, session };
}
