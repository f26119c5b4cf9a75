// Marks the reply of the turn that /undo and /diff would act on.
import { textOf } from "../../../../../src/core/messages.ts";
import { isToolResult, typedIn } from "../../../core/message-text.ts";
import type { Edit } from "./edit.ts";
import type { MessageEntry } from "./entries.ts";
import { entryKey } from "./ids.ts";
import { isKind } from "./items.ts";

/** `turn` is the id of the entry that began it. */
export async function markUndoable(edit: Edit, branch: MessageEntry[], turn?: string) {
  const old = edit.head.undoable;
  // After /clear, the turn is in an earlier session.
  const earlier = old?.turn === turn ? old?.item : undefined;
  const item = turn && (lastReplyOf(turn, branch) ?? earlier);
  if (item === old?.item) return;

  if (old) await mark(edit, old.item, undefined);
  if (item) await mark(edit, item, true);
  edit.head.undoable = turn && item ? { item, turn } : undefined;
}

async function mark(edit: Edit, id: string, changedFiles: true | undefined): Promise<void> {
  const reply = await edit.get(id);
  if (isKind(reply, "reply")) edit.save({ ...reply, content: { ...reply.content, changedFiles } });
}

/** The turn goes on through steering and approvals, until the person writes after a reply. */
function lastReplyOf(turn: string, branch: MessageEntry[]): string | undefined {
  const start = branch.findIndex(({ id }) => id === turn);
  let last: MessageEntry | undefined;
  let isAnswered = false;
  for (const entry of start === -1 ? [] : branch.slice(start + 1)) {
    const { message } = entry;
    if (isAnswered && message.role === "user" && !isToolResult(message) && typedIn(message)) break;
    isAnswered = message.role === "assistant";
    if (message.role === "assistant" && textOf(message).trim() && !message.awaitsOwner)
      last = entry;
  }
  return last && entryKey(last);
}
