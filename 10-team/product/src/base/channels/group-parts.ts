// In a group, only one part of an album, a long text or a forward with a comment mentions the bot.
// This finds the other parts, so that a channel can forward them to the server too.

import type { State } from "../../../../src/core/queue.ts";
import type { Inbound, Line } from "../../core/channel.ts";
import { keyFor } from "../../core/origins.ts";
import { setNewest } from "../../lib/recent.ts";

const KEY = "group-parts";
/** The parts of one message are sent within this time of each other, by the platform's clock. */
export const MAX_PART_GAP_MS = 3000;
const MAX_BURSTS = 50;
const MAX_HELD = 100;
const MAX_FORWARDED_IDS = 1000;

/** A message that may or may not be meant for the bot. */
export interface Candidate {
  message: Inbound;
  /** The message is in a direct chat, mentions the bot, or replies to the bot. */
  isAddressed: boolean;
}

/** What one person has just sent in one chat. */
interface Burst {
  sentAt: number;
  isAddressed: boolean;
  /** The last part was a long text, which the next message may continue. */
  isLong: boolean;
  /** Parts that are kept in case a later part is addressed to the bot. */
  held: Inbound[];
}

/** Returns a function that forwards a candidate if it is meant for the bot, and says if it was. */
export async function groupParts(state: State, line: Line) {
  const bursts = new Map(await state.get<[string, Burst][]>(KEY));
  /** An edit of a forwarded message is forwarded too, even if the edit removes the mention. */
  const forwardedIds = new Map<string, true>();

  async function forward(message: Inbound): Promise<void> {
    await line.receive(message);
    setNewest(forwardedIds, message.id, true, MAX_FORWARDED_IDS);
  }

  async function save(key: string, burst: Burst): Promise<void> {
    setNewest(bursts, key, burst, MAX_BURSTS);
    // Text that is not for the bot is never written to disk. References to an album's files are.
    const withoutText = (each: Burst) => ({ ...each, held: each.held.filter(hasNoText) });
    const stored = [...bursts].map(([key, each]) => [key, withoutText(each)]);
    await state.set(KEY, stored);
  }

  return async ({ message, isAddressed }: Candidate): Promise<boolean> => {
    const { id, group, chat, thread, user, text, sentAt = 0 } = message;
    if (!group || message.editedAt || !line.admits(user)) {
      const isForBot = isAddressed || forwardedIds.has(id);
      if (isForBot) await forward(message);
      return isForBot;
    }

    const key = keyFor(chat, thread, user);
    const last = bursts.get(key);
    const burst = last && Math.abs(sentAt - last.sentAt) <= MAX_PART_GAP_MS ? last : undefined;
    const isPart = message.moreWithinMs !== undefined;
    const isLong = isPart && text !== "" && !message.files?.length;
    const parts = [...(burst?.held.filter((each) => each.id !== id) ?? []), message];

    if (isAddressed || (burst?.isAddressed && (isPart || burst.isLong))) {
      for (const part of parts) await forward(part);
      await save(key, { sentAt, isAddressed: true, isLong, held: [] });
      return true;
    }
    if (isPart) await save(key, { sentAt, isAddressed, isLong, held: parts.slice(-MAX_HELD) });
    return false;
  };
}

function hasNoText({ text, quote, shared = [] }: Inbound): boolean {
  return !text && !quote && shared.length === 0;
}
