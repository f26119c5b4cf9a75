// Remembers how far the bot has read in each channel where someone has addressed the bot.

import type { State } from "../../../../src/core/queue.ts";
import { setNewest } from "../../lib/recent.ts";

const KEY = "cursors";
const MAX_CHANNELS = 200;
/** Skipping a message twice does no harm, so cursors are saved only after this many skips. */
const MAX_UNSAVED = 100;

export interface Cursor {
  channel: string;
  /** Unset for a direct chat. Stored because a fetched message does not name its server. */
  guild?: string;
  /** The person in a direct chat. */
  user?: string;
  /** The id up to which every message has been dealt with. */
  after: string;
}

export type Cursors = Awaited<ReturnType<typeof loadCursors>>;

export async function loadCursors(state: State) {
  const stored = (await state.get<Cursor[]>(KEY)) ?? [];
  /** The least recently used channel comes first. */
  const all = new Map(stored.map((cursor) => [cursor.channel, cursor]));
  let unsaved = 0;

  async function save(): Promise<void> {
    unsaved = 0;
    await state.set(KEY, [...all.values()]);
  }

  return {
    latestFirst: () => [...all.values()].reverse(),
    get: (channel: string) => all.get(channel),

    /** Creates or advances a cursor, and saves it. For a message to the bot. */
    async mark({ channel, guild, user, after }: Cursor): Promise<void> {
      const cursor = { channel, guild, user, after: later(after, all.get(channel)?.after) };
      setNewest(all, channel, cursor, MAX_CHANNELS);
      await save();
    },

    /** Advances a cursor, if there is one, past a message that is not for the bot. */
    async skip(channel: string, id: string): Promise<void> {
      const cursor = all.get(channel);
      if (!cursor) return;
      cursor.after = later(id, cursor.after);
      if (++unsaved >= MAX_UNSAVED) await save();
    },

    async forget(channel: string): Promise<void> {
      if (all.delete(channel)) await save();
    },
  };
}

function later(id: string, other = "0"): string {
  return BigInt(id) > BigInt(other) ? id : other;
}
