// Extends the kernel's `contextOf` with two kinds of entry: trims, and summaries of other branches.
import {
  type Item,
  contextOf as kernelContextOf,
  summaryMessage,
} from "../../../src/core/context.ts";
import type { Entry } from "../../../src/core/entries.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Message, UserBlock } from "../../../src/core/model.ts";
import { count } from "../lib/text.ts";

export function contextOf(branch: Entry[]): Item[] {
  const hasOthers = branch.some(({ type }) => type === "branch_summary");
  const items = kernelContextOf(hasOthers ? branch.map(withSummaryAsMessage) : branch);

  // A trim follows the entries that it cuts, so trims that a compaction has dropped can be skipped.
  const firstKept = branch.findLast((entry) => entry.type === "compaction")?.firstKeptEntryId;
  const keep = new Map<string, number>();
  const start = firstKept ? branch.findLastIndex(({ id }) => id === firstKept) + 1 : 0;
  for (const entry of branch.slice(start)) {
    if (entry.type === "trim") for (const id of entry.entryIds) keep.set(id, entry.keep);
  }
  if (keep.size === 0) return items;
  return items.map(({ id, message }) => ({ id, message: trimmed(message, keep.get(id)) }));
}

function withSummaryAsMessage(entry: Entry): Entry {
  if (entry.type !== "branch_summary") return entry;
  const message = summaryMessage(entry.summary, "a path that the user went back from");
  return { ...entry, type: "message", message };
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
