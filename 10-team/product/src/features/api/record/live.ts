// What is not stored: the turn that is under way, and its draft. The process that runs a turn reports
// on it, and the gateway, which may be the same process, wakes the streams of that source.
import { EventEmitter } from "node:events";
import type { Status } from "../../../http/record.ts";
import type { Peers } from "../../../server/peers.ts";

const TOPIC = "record";
/** A turn reports at least this often. One that is silent for three times as long has died. */
export const REPORT_MS = 2000;

export interface TurnReport extends NonNullable<Status["turn"]> {
  /** Tells this turn from the next, which may report before this one has ended. */
  run: string;
  /** The reply so far, and the session's entry that it follows. */
  draft: string;
  after?: string;
}

/** With neither `turn` nor `ended`, the stored record has changed. */
interface Notice {
  source: string;
  /** Its `draft` is added to the first `keep` characters of the last report's. */
  turn?: TurnReport & { keep: number };
  ended?: string;
}

export type Live = ReturnType<typeof liveState>;

export function liveState(peers: Peers | undefined) {
  const turns = new Map<string, TurnReport & { heard: number }>();
  const changes = new EventEmitter().setMaxListeners(0);
  const eventOf = (source: string) => `change:${source}`;

  function receive({ source, turn, ended }: Notice): void {
    const last = turns.get(source);
    if (turn) {
      const kept = last?.run === turn.run ? last.draft : "";
      // After a missed report, the draft waits for the next whole one.
      const draft = kept.length < turn.keep ? kept : kept.slice(0, turn.keep) + turn.draft;
      turns.set(source, { ...turn, draft, heard: performance.now() });
    }
    if (ended && last?.run === ended) turns.delete(source);
    changes.emit(eventOf(source));
  }
  if (peers?.isGateway) peers.notices.hear(TOPIC, receive);

  function tell(notice: Notice): void {
    if (peers?.isGateway === false) peers.notices.tell(TOPIC, notice);
    else receive(notice);
  }

  function turnIn(source: string): TurnReport | undefined {
    const turn = turns.get(source);
    return turn && performance.now() - turn.heard < 3 * REPORT_MS ? turn : undefined;
  }

  /** Returns a function that ends the watch. */
  function watch(source: string, listener: () => void): () => void {
    changes.on(eventOf(source), listener);
    return () => changes.off(eventOf(source), listener);
  }

  const isWatched = (source: string) => changes.listenerCount(eventOf(source)) > 0;
  return { tell, turnIn, watch, isWatched };
}

/** How to turn the text that a reader has into the text that there is now. */
export function difference(had: string, now: string): { keep: number; text: string } {
  const keep = now.startsWith(had) ? had.length : 0;
  return { keep, text: now.slice(keep) };
}
