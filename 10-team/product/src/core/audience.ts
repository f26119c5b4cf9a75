// Filters a shared session down to what one reader may see. A model can be made to repeat
// whatever it is sent, so privacy is enforced here and not by the prompt.

import type { Entry } from "../../../src/core/entries.ts";
import type { Message, Reply, UserBlock } from "../../../src/core/model.ts";
import { identityOf, mayUse, type Sender, TERMINAL } from "../../../src/core/sender.ts";
import { answerOf } from "./answer.ts";
import { isFromExtension, isToolResult } from "./message-text.ts";
import { isSameChat, keyFor } from "./origins.ts";
import { RECEIVED_FILE } from "./outside.ts";

/** How much of a turn a reader gets: all of it, what the chat itself showed, or nothing. */
type Access = "all" | "chat" | "none";

/** Notes that hold only what everyone in the chat could see. */
const PUBLIC_NOTE = /^<(time|sender|sent-to-this-chat|edited-message)[ >]/;

/** Readers with the same audience get the same view. The owner has none, and sees everything. */
export function audienceOf({ role, platform, chat, thread }: Sender): string | undefined {
  return role === "owner" ? undefined : keyFor(role, platform, chat, thread);
}

/** Who started the turn that this entry opens or steers. Undefined for any other entry. */
export function speakerOf(entry: Entry): Sender | undefined {
  if (entry.type !== "message" || entry.message.role !== "user") return undefined;
  return isToolResult(entry.message) ? undefined : (entry.message.sender ?? TERMINAL);
}

/**
 * The entries of a branch that `reader` may see, and whether that is less than the owner sees.
 * `branchTo` gives the branch that a branch summary was made from.
 */
export function viewOf(
  branch: Entry[],
  reader: Sender,
  branchTo: (leafId: string | null) => Entry[],
): { entries: Entry[]; isPartial: boolean } {
  const audience = audienceOf(reader);
  if (!audience) return { entries: branch, isPartial: false };

  function maySeeAllOf(left: Entry[]): boolean {
    // A fork has the summary, but not the branch that would show whose turns are in it.
    return left.length > 0 && !viewOf(left, reader, () => []).isPartial;
  }

  const entries: Entry[] = [];
  let isPartial = false;
  let access: Access = "none";
  for (const entry of branch) {
    const speaker = speakerOf(entry);
    if (speaker) access = accessTo(speaker, reader);

    if (entry.type === "message" && access !== "all") {
      isPartial = true;
      const message = access === "chat" && asShownInChat(entry.message);
      if (message) entries.push({ ...entry, message });
    } else if (entry.type === "compaction") {
      if (!isPartial) entries.push(entry);
    } else if (entry.type === "partial_compaction") {
      if (entry.audience === audience) entries.push({ ...entry, type: "compaction" });
    } else if (entry.type === "branch_summary") {
      if (entry.audience === audience || maySeeAllOf(branchTo(entry.fromId))) entries.push(entry);
      else isPartial = true;
    } else {
      entries.push(entry);
    }
  }
  return { entries, isPartial };
}

function accessTo(speaker: Sender, reader: Sender): Access {
  // Under `dm_scope: main`, people see their own turns from other chats, except in a group.
  const isOwn = !reader.group && identityOf(speaker) === identityOf(reader);
  if (!isSameChat(speaker, reader) && !isOwn) return "none";
  return mayUse(reader, speaker) ? "all" : "chat";
}

export function asShownInChat(message: Message): Message | undefined {
  if (message.role === "assistant") return wasSent(message) ? textOnly(message) : undefined;
  if (isToolResult(message)) return undefined;
  const content = isFromExtension(message) ? [] : message.content.filter(wasPosted);
  return { ...message, content, notes: message.notes?.filter((note) => PUBLIC_NOTE.test(note)) };
}

/** Only a turn's last reply is sent to the chat, and only if the turn was not stopped. */
export function wasSent({ stopReason, content }: Reply): boolean {
  const hasCalls = stopReason === "tool_use" && content.some(({ type }) => type === "tool_use");
  return !hasCalls && stopReason !== "aborted";
}

/** A handback holds the model's reasoning, which may repeat anything that it has read. */
function textOnly({ handback: _, ...reply }: Reply): Reply {
  const text = answerOf(reply);
  return { ...reply, content: text ? [{ type: "text", text }] : [], earlierText: undefined };
}

/** The typed words come last. A posted image follows the label that names it. */
function wasPosted(block: UserBlock, index: number, all: UserBlock[]): boolean {
  const textAt = (at: number) => (all[at]?.type === "text" ? all[at].text : "");
  if (block.type === "image") return RECEIVED_FILE.test(textAt(index - 1));
  const text = textAt(index);
  return index === all.length - 1 || RECEIVED_FILE.test(text) || text.startsWith("<quoted-message");
}
