// Which notes a session's model has. It is worked out from the stored messages alone, so it is the
// same after a restart and on any worker.

import type { Item } from "../../../../../src/core/context.ts";
import type { Reply } from "../../../../../src/core/model.ts";
import type { Sender } from "../../../../../src/core/sender.ts";
import { audienceOf, speakerOf } from "../../../core/audience.ts";
import type { Asker } from "../../../core/reach.ts";
import { whoIs } from "../scope.ts";
import { isRecalled, isSaved, replacesEarlier } from "./format.ts";

/** The blocks of notes that went with one message. */
export interface Delivery {
  /** The message's entry. */
  id: string;
  blocks: string[];
}

const isOurs = (block: string) => isSaved(block) || isRecalled(block);

/** In a shared session, a turn gets only the blocks that went to turns with its own scope and view. */
const readerOf = (sender: Sender) => `${whoIs(sender)} ${audienceOf(sender)}`;

/** The notes given to this sender and not replaced since, oldest first, even if compacted. */
export function deliveriesTo({ session, sender }: Asker): Delivery[] {
  const reader = readerOf(sender);
  const all: Delivery[] = [];
  let answered = 0;
  for (const entry of session.branch()) {
    if (entry.type !== "message") continue;
    const { id, message } = entry;
    if (message.role === "assistant") {
      // A message that the API refused is left out of later requests, and its notes with it.
      if (["rejected", "refusal"].includes(message.stopReason)) all.length = answered;
      else if (isAnswer(message)) answered = all.length;
      continue;
    }
    const blocks = message.notes?.filter(isOurs) ?? [];
    const speaker = blocks.length > 0 && speakerOf(entry);
    if (speaker && readerOf(speaker) === reader) all.push({ id, blocks });
  }
  const latestWhole = all.findLastIndex(({ blocks }) => blocks.some(replacesEarlier));
  return all.slice(Math.max(latestWhole, 0));
}

function isAnswer({ content }: Reply): boolean {
  return content.some(({ type }) => type === "text" || type === "tool_use");
}

/** The context with these deliveries and no others. Saved notes that were compacted follow the summary. */
export function withOnly(deliveries: Delivery[], context: Item[]): Item[] {
  const standing = new Set(deliveries.map(({ id }) => id));
  const present = new Set(context.map(({ id }) => id));
  const compacted = deliveries
    .flatMap(({ id, blocks }) => (present.has(id) ? [] : blocks.filter(isSaved)))
    .map((text) => ({ type: "text", text }) as const);

  return context.map((item, at) => {
    const { id, message } = item;
    if (message.role !== "user") return item;
    if (at === 0 && compacted.length > 0) {
      return { id, message: { ...message, content: [...message.content, ...compacted] } };
    }
    if (standing.has(id) || !message.notes?.some(isOurs)) return item;
    return { id, message: { ...message, notes: message.notes.filter((note) => !isOurs(note)) } };
  });
}
