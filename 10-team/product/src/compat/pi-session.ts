// Reads a session in Pi's shapes: its entries, its tree, and what the model sees of it.
import type { Item } from "../../../src/core/context.ts";
import type { Entry } from "../../../src/core/entries.ts";
import type { Session } from "../../../src/core/session.ts";
import { labelsIn, nameIn } from "../core/session-tree.ts";
import type { PiShapes } from "./pi-shapes.ts";
import type { AgentMessage, SessionEntry } from "./pi-types.ts";

export interface SessionTreeNode {
  entry: SessionEntry;
  children: SessionTreeNode[];
  label?: string;
}

export interface SessionView {
  getCwd(): string;
  getSessionId(): string;
  /** Undefined if nothing is saved. The file appears with the first message. */
  getSessionFile(): string | undefined;
  getSessionDir(): string;
  getSessionName(): string | undefined;
  /** Every branch, in the order of writing. */
  getEntries(): SessionEntry[];
  getEntry(id: string): SessionEntry | undefined;
  getLeafId(): string | null;
  /** The entries from a root down to the leaf, or to `fromId`. */
  getBranch(fromId?: string): SessionEntry[];
  getTree(): SessionTreeNode[];
}

/** Reads `holder.session` at each call, so the view follows a change of session. */
export function viewOf(
  holder: { session: Session; shapes(): PiShapes },
  folder: string,
  fileOf: (id: string) => string | undefined,
): SessionView {
  const converted = (entries: Entry[]) => entries.flatMap(holder.shapes().entries);
  const getEntries = () => converted(holder.session.log.entries);

  function getTree(): SessionTreeNode[] {
    const labels = labelsIn(holder.session.log.entries);
    const nodes = new Map<string | null, SessionTreeNode>();
    const roots: SessionTreeNode[] = [];
    for (const entry of getEntries()) {
      const node = { entry, children: [], label: labels.get(entry.id) };
      (nodes.get(entry.parentId)?.children ?? roots).push(node);
      nodes.set(entry.id, node);
    }
    return roots;
  }

  return {
    getCwd: () => holder.session.cwd,
    getSessionId: () => holder.session.id,
    getSessionFile: () => fileOf(holder.session.id),
    getSessionDir: () => folder,
    getSessionName: () => nameIn(holder.session.log.entries) || undefined,
    getEntries,
    getEntry: (id) => getEntries().find((entry) => entry.id === id),
    getLeafId: () => holder.session.leafId,
    getBranch: (fromId) => converted(holder.session.branch(fromId)),
    getTree,
  };
}

/** Returns a converter for the items of the session's context. Pass them in order. */
export function piContext(session: Session, shapes: PiShapes): (item: Item) => AgentMessage[] {
  const entries = new Map(session.view().entries.map((entry) => [entry.id, entry]));
  return ({ id, message }) => {
    const entry = entries.get(id);
    const timestamp = Date.parse(entry?.timestamp ?? "");
    if (entry?.type === "compaction") {
      const { summary, tokensBefore } = entry;
      return [{ role: "compactionSummary", summary, tokensBefore, timestamp }];
    }
    if (entry?.type !== "branch_summary") return shapes.messages(message, timestamp);
    return [{ role: "branchSummary", summary: entry.summary, fromId: entry.fromId, timestamp }];
  };
}
