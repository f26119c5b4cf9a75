// Marks the reply of the latest turn whose changes to files can be reversed.
import { textOf } from "../../../../../src/core/messages.ts";
import type { UndoableTurn } from "../../../core/followers.ts";
import { isToolResult, typedIn } from "../../../core/message-text.ts";
import type { Choice } from "../../../http/record.ts";
import type { Edit } from "./edit.ts";
import type { MessageEntry } from "./entries.ts";
import { entryKey } from "./ids.ts";
import { isKind } from "./items.ts";

export async function markUndoable(edit: Edit, branch: MessageEntry[], turn?: UndoableTurn) {
  const old = edit.head.undoable;
  // After /clear, the turn is in an earlier session.
  const earlier = old?.turn === turn?.opening ? old?.item : undefined;
  const item = turn && (lastReplyOf(turn.opening, branch) ?? earlier);
  if (item === old?.item) return;

  if (old) await mark(edit, old.item);
  if (item) await mark(edit, item, turn.buttons);
  edit.head.undoable = item ? { item, turn: turn.opening, buttons: turn.buttons } : undefined;
}

async function mark(edit: Edit, id: string, changedFiles?: Choice[]): Promise<void> {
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
