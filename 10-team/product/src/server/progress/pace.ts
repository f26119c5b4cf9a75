// Spaces live messages out, for each chat and for each bot. Replies never wait here. They are only
// counted, so that live messages give way to them.

import type { Place } from "../../../../src/core/sender.ts";
import { keyFor } from "../../core/origins.ts";
import type { Clock } from "../../lib/clock.ts";
import { setNewest } from "../../lib/recent.ts";

/** Of one bot's calls in a second. The platforms allow 30 or more. */
const PER_SECOND = 10;
/** After a burst of replies, a chat's live messages pause for at most this many gaps. */
const MOST_GAPS = 5;
/** A platform does not say whose limit was reached, so all of its chats pause, for up to this long. */
const BOT_PAUSE_MS = 60_000;
const MOST_CHATS = 2000;

export function createPace(clock: Clock) {
  const now = () => clock.now().getTime();
  /** The times of each chat's latest calls. A chat's topics share its limit. */
  const chatCalls = new Map<string, number[]>();
  const botCalls = new Map<string, number[]>();
  /** By chat, and by platform. */
  const pausedUntil = new Map<string, number>();
  const keyOf = ({ platform, chat }: Place) => keyFor(platform, chat);

  function add(calls: Map<string, number[]>, key: string, kept: number): void {
    setNewest(calls, key, [now(), ...(calls.get(key) ?? [])].slice(0, kept), MOST_CHATS);
  }

  function count(to: Place): void {
    add(chatCalls, keyOf(to), MOST_GAPS);
    add(botCalls, to.platform, PER_SECOND);
  }

  /** Whether a call now would keep the chat to one call in each `gapMs`, on average. */
  function allows(to: Place, gapMs: number): boolean {
    const isPaused = [keyOf(to), to.platform].some((key) => (pausedUntil.get(key) ?? 0) > now());
    const oldest = botCalls.get(to.platform)?.[PER_SECOND - 1] ?? 0;
    const calls = chatCalls.get(keyOf(to)) ?? [];
    const isSpaced = calls.every((time, index) => now() - time >= (index + 1) * gapMs);
    return !isPaused && now() - oldest >= 1000 && isSpaced;
  }

  /** The platform has asked for a wait. */
  function hold(to: Place, waitMs: number): void {
    const extend = (key: string, by: number) =>
      setNewest(pausedUntil, key, Math.max(pausedUntil.get(key) ?? 0, now() + by), MOST_CHATS);
    extend(keyOf(to), waitMs);
    extend(to.platform, Math.min(waitMs, BOT_PAUSE_MS));
  }

  return { count, allows, hold };
}
