// What the model sees of a branch. The log keeps everything; later entries say what to leave out.
import { envelope } from "../lib/envelope.ts";
import { count } from "../lib/text.ts";
import { textOf, userMessage } from "./messages.ts";
import type { Message, UserBlock } from "./model.ts";
import type { Entry } from "./session-store.ts";

/** A message, with the id of the entry that it comes from. */
export interface Item {
  id: string;
  message: Message;
}

export function contextOf(branch: Entry[]): Item[] {
  const compaction = branch.findLast((entry) => entry.type === "compaction");
  if (!compaction) return itemsOf(branch);

  // From the end, so that what has been summarised costs nothing, however much there is.
  const { firstKeptEntryId, pinnedEntryId } = compaction;
  const cut = branch.findLastIndex(({ id }) => id === firstKeptEntryId);
  const pinned = pinnedEntryId && branch.findLast(({ id }) => id === pinnedEntryId);
  const summary = { id: compaction.id, message: summaryMessage(compaction.summary) };
  // If the first kept entry was on a damaged line, what follows the summary is still there.
  const tail = branch.slice(cut === -1 ? branch.indexOf(compaction) : cut);
  return [summary, ...itemsOf(pinned ? [pinned] : []).map(settled), ...itemsOf(tail)];
}

function summaryMessage(summary: string, of = "the earlier conversation"): Message {
  return { ...userMessage(envelope("summary", summary, { of })), settled: true };
}

export function isSummary(block?: { type: string; text?: string }): boolean {
  return block?.text?.startsWith("<summary of=") ?? false;
}

function itemsOf(entries: Entry[]): Item[] {
  const keep = new Map<string, number>();
  for (const entry of entries) {
    if (entry.type === "trim") for (const id of entry.entryIds) keep.set(id, entry.keep);
  }
  const shown = entries.filter(
    (entry) => entry.type === "message" || entry.type === "branch_summary",
  );
  return shown.map((entry) => {
    const { id } = entry;
    if (entry.type === "message") return { id, message: trimmed(entry.message, keep.get(id)) };
    return { id, message: summaryMessage(entry.summary, "a path that the user went back from") };
  });
}

function settled({ id, message }: Item): Item {
  return { id, message: message.role === "user" ? { ...message, settled: true } : message };
}

function trimmed(message: Message, keep: number | undefined): Message {
  if (keep === undefined || message.role !== "user") return message;
  const content = message.content.map((block): UserBlock => {
    if (block.type !== "tool_result") return block;
    const whole = textOf(block);
    const note = `[Cut to save room, from ${count(whole.length, "character")}. Ask again if needed.]`;
    return {
      ...block,
      content: [{ type: "text", text: `${whole.slice(0, keep)}\n${note}`.trim() }],
    };
  });
  return { ...message, content };
}
