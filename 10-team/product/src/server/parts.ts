// Decides which messages are parts of one, such as an album or a long text, and joins them.
import { parseCommand } from "../../../src/core/command.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Inbound, RemoteFile } from "../core/channel.ts";
import { typedIn } from "../core/message-text.ts";
import { speakerKey } from "../core/steering.ts";
import { setNewest } from "../lib/recent.ts";

export const MOST_FILES = 10;
const MOST_PARTS = 100;
/** Messages that were sent further apart than this do not belong together. */
const RELATED_MS = 15_000;
const MOST_SPEAKERS = 10_000;

/** A message that is not ready for the inbox: it waits for its other parts, or for its files. */
export interface Staged extends Incoming, Pick<Inbound, "sentAt" | "moreWithinMs" | "isCut"> {
  files: RemoteFile[];
  /** The jobs that have been joined to this one. Once it is set, no more are. */
  joined?: string[];
}

/** The parts of `head` that have arrived, and how long to wait for another. */
export function partsOf(head: Job<Staged>, behind: Job<Staged>[], mostBytes: number) {
  const parts = [head];
  let last = head.data;
  let files = last.files.length;
  let bytes = Buffer.byteLength(textOf(last.message));
  for (const job of behind) {
    const next = job.data;
    if (speakerKey(next.from) !== speakerKey(last.from) || next.edit) continue;
    files += next.files.length;
    bytes += Buffer.byteLength(textOf(next.message));
    const fits = parts.length < MOST_PARTS && files <= MOST_FILES && bytes <= mostBytes;
    const isNear = Math.abs((next.sentAt ?? 0) - (last.sentAt ?? 0)) <= RELATED_MS;
    const isOwnMessage = next.followUp || parseCommand(typedIn(next.message));
    if (!last.moreWithinMs || !fits || !isNear || isOwnMessage) return { parts, waitMs: 0 };
    parts.push(job);
    last = next;
  }
  return { parts, waitMs: last.moreWithinMs ?? 0 };
}

/** One message, with all that was attached first and all that was typed in the last block. */
export function joinParts(head: Job<Staged>, parts: Job<Staged>[]): Staged {
  const all = parts.map(({ data }) => data);
  const written = all.filter(({ message }) => typedIn(message) !== "");
  const text = written
    .map(({ message }, at) => (at === 0 || written[at - 1]?.isCut ? "" : "\n") + typedIn(message))
    .join("");
  const attached = all.flatMap(({ message }) => message.content.slice(0, -1));
  const versions = all.flatMap(({ message }) => Object.entries(message.versions ?? {}));
  const notes = [...new Set(all.flatMap(({ message }) => message.notes ?? []))];
  return {
    ...head.data,
    message: {
      role: "user",
      content: [...attached, { type: "text", text }],
      ...(notes.length > 0 && { notes }),
      ...(versions.length > 0 && { versions: Object.fromEntries(versions) }),
    },
    files: all.flatMap(({ files }) => files),
    joined: parts.slice(1).map(({ id }) => id),
  };
}

/**
 * Returns a test of whether a message is a late part of its sender's last message. For example, a
 * comment on a forwarded message arrives first and starts a turn, and the forwarded text follows.
 */
export function lateParts(now: () => Date) {
  const latest = new Map<string, { sentAt: number; expectsMore: boolean }>();

  return (from: Origin, inbound: Inbound): boolean => {
    const { text, files = [], moreWithinMs, sentAt = now().getTime() } = inbound;
    const key = speakerKey(from);
    const last = latest.get(key);
    // The sender's own voice note is a message like any that they type.
    const isAttachment = Boolean(moreWithinMs) || (files.length > 0 && files[0]?.voice !== "own");
    const expectsMore = Boolean(moreWithinMs) || (isAttachment && !text);
    setNewest(latest, key, { sentAt, expectsMore }, MOST_SPEAKERS);

    // The earlier message may have arrived before a restart.
    if (!last) return isAttachment;
    return (isAttachment || last.expectsMore) && sentAt - last.sentAt <= RELATED_MS;
  };
}
