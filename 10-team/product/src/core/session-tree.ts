// Operations on a session's tree. Each change is one more entry; nothing is ever rewritten.

import type { Entry } from "../../../src/core/entries.ts";
import type { Session } from "../../../src/core/session.ts";
import { excerpt, printable } from "../lib/text.ts";

/** The tree: each entry's children, oldest first. The roots are under `null`. */
export function childrenIn(entries: Entry[]): Map<string | null, Entry[]> {
  return Map.groupBy(entries, (entry) => entry.parentId);
}

/** Continues from an earlier entry, or from the very start with `null`. */
export async function moveLeaf(session: Session, entryId: string | null): Promise<void> {
  if (entryId !== null) mustHave(session, entryId);
  await session.add({ type: "branch", fromId: session.leafId }, entryId);
}

export function nameIn(entries: Entry[]): string | undefined {
  return entries.findLast((entry) => entry.type === "session_info")?.name;
}

export async function setName(session: Session, name: string): Promise<void> {
  await session.add({ type: "session_info", name: oneLine(name) });
}

/** Labels by the id of the entry that they mark. */
export function labelsIn(entries: Entry[]): Map<string, string | undefined> {
  const labels = entries.filter((entry) => entry.type === "label");
  return new Map(labels.map(({ targetId, label }) => [targetId, label]));
}

/** An empty label clears the one that was there. */
export async function setLabel(session: Session, targetId: string, label: string): Promise<void> {
  mustHave(session, targetId);
  await session.add({ type: "label", targetId, label: oneLine(label) || undefined });
}

/** What a fork copies: one branch, its labels and the choice of model, but not the session's name. */
export function copyOfBranch(entries: Entry[], leafId: string | null): Entry[] {
  const wanted = new Set([leafId]);
  // A parent is always written before its children, so one pass backwards finds them all.
  for (const entry of entries.toReversed()) if (wanted.has(entry.id)) wanted.add(entry.parentId);
  const kept = entries.filter((entry) => {
    if (entry.type === "label") return wanted.has(entry.targetId);
    if (entry.type === "model_change" || entry.type === "thinking_level_change") return true;
    return wanted.has(entry.id) && entry.type !== "session_info" && entry.type !== "branch";
  });
  return kept.map((entry, index) => ({ ...entry, parentId: kept[index - 1]?.id ?? null }));
}

function mustHave(session: Session, entryId: string): void {
  if (session.branch(entryId).length === 0)
    throw new Error(`This session has no entry ${entryId}.`);
}

function oneLine(text: string): string {
  return excerpt(printable(text), 200);
}
