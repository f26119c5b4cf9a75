// Tracks when the bot was last connected, to find missed messages in channels that have no cursor.

import { ChannelType } from "discord.js";
import * as z from "zod";
import type { Services } from "../../core/channel.ts";
import { pause } from "../../lib/clock.ts";
import { DAY, HOUR, MINUTE } from "../../lib/duration.ts";
import { id } from "./message.ts";

const KEY = "since";
/** The server remembers answered ids for a week. Fetching older messages could answer one twice. */
const FURTHEST_BACK_MS = 6 * DAY;
/** A dead connection takes a while to notice, so the saved time stays this many minutes behind. */
const MINUTES_BEHIND = 5;
/** The shortest time after which Discord archives a thread. */
const ARCHIVED_AFTER_MS = HOUR;
const DISCORD_EPOCH = Date.UTC(2015, 0);

const THREAD_HOLDERS = [ChannelType.GuildText, ChannelType.GuildAnnouncement];
/** These have posts, which are threads, and no messages of their own. */
const FORUMS = [ChannelType.GuildForum, ChannelType.GuildMedia];

export const listed = z.object({
  id,
  type: z.number(),
  parent_id: id.nullish(),
  last_message_id: id.nullish(),
});
export type Listed = z.infer<typeof listed>;
export const threadList = z.object({ threads: z.array(listed).default([]) });
export const guildCreated = threadList.extend({ id, channels: z.array(listed).default([]) });

/** The lowest id that Discord can give at this time. An id starts with its time of creation. */
export function firstIdAt(time: number): string {
  return String(BigInt(time - DISCORD_EPOCH) << 22n);
}

export type Downtime = Awaited<ReturnType<typeof loadDowntime>>;

export async function loadDowntime(services: Services) {
  const { state } = services;
  const now = () => services.now().getTime();
  const stored = await state.get<number>(KEY);
  if (stored === undefined) await state.set(KEY, now());
  let saved = stored ?? now();
  let since = saved;
  let isFirstLogin = stored === undefined;
  let logins = 0;
  let minutes: number[] = [];

  /** Any message with a higher id may have been missed. */
  const after = () => firstIdAt(Math.max(since, now() - FURTHEST_BACK_MS));
  const hasNewMessage = ({ last_message_id: last }: Listed) => BigInt(last ?? 0) > BigInt(after());

  return {
    after,
    /** Nothing counts as missed at the bot's very first login. */
    isFirstLogin: () => isFirstLogin,
    /** True for the first minutes of a login, and for as long as a channel is behind. */
    isCatchingUp: () => !isFirstLogin && saved === since,

    loggedIn(): void {
      if (logins++ > 0) isFirstLogin = false;
      since = saved;
      minutes = [];
    },

    withNewMessages: (channels: Listed[]) =>
      channels.filter((each) => !FORUMS.includes(each.type) && hasNewMessage(each)),

    /** The channels in which a thread may have been started and archived during the downtime. */
    withArchivedThreads(channels: Listed[]) {
      if (now() - since < ARCHIVED_AFTER_MS) return [];
      return channels.filter(({ type }) => [...THREAD_HOLDERS, ...FORUMS].includes(type));
    },

    /** Advances the saved time once a minute, as long as no channel is behind. */
    async track(isUpToDate: () => boolean, signal: AbortSignal): Promise<void> {
      while (true) {
        await pause(services, MINUTE, signal);
        if (signal.aborted) return;
        if (!isUpToDate()) continue;
        minutes.push(now());
        if (minutes.length <= MINUTES_BEHIND) continue;
        saved = minutes.shift() ?? saved;
        await state.set(KEY, saved);
      }
    },
  };
}
