// The outbox: a queue that keeps each outgoing message until its platform has accepted it.
import { randomUUID } from "node:crypto";
import type { Entry } from "../../../src/core/entries.ts";
import type { Queue } from "../../../src/core/queue.ts";
import type { Place } from "../../../src/core/sender.ts";
import type { ApprovalItem } from "../http/record.ts";
import type { About, Button } from "./channel.ts";
import { keyFor } from "./origins.ts";

export type EntryRef = Pick<Entry, "id" | "timestamp">;
export type Question = Omit<ApprovalItem, "kind" | "state" | "outcome">;

interface Text {
  text: string;
  buttons?: Button[];
  about?: About;
  /** A later message will replace this message's last line and buttons with an outcome. */
  editable?: boolean;
  /** The outcome of message `id`. If that cannot be edited, it is sent anew, unless `onlyAsEdit`. */
  concludes?: { id: string; onlyAsEdit: boolean };

  // The rest say what the text is, for a client that draws more than text.
  /** It is a turn's answer, and this entry of the session holds the turn's last reply. */
  entry?: EntryRef;
  /** It is a command's error. Unlike `about.failed`, this does not make `POST /chat` fail. */
  isCommandError?: boolean;
  /** It comes from this scheduled job. */
  job?: { id: string; name: string };
  /** It announces an approval request. */
  asks?: Question;
  /** It is the outcome of an approval request. */
  ends?: Pick<ApprovalItem, "request" | "state">;
}

export type Content = Text | { file: { name: string; base64: string } };

export type Outgoing = Content & {
  to: Place;
  /** How many parts of a long message have been sent. */
  sent?: number;
  /** Why the message is still unsent. `held` means that it waits for the chat's next message. */
  trouble?: { reason: string; since: number; tries: number; held?: boolean };
};

export type Outbox = Queue<Outgoing>;

export function laneOf({ platform, chat, thread }: Place): string {
  return keyFor(platform, chat, thread);
}

/** Queues a message. Idempotent for a given `id`. `most` limits how many wait for one chat. */
export function post(
  outbox: Outbox,
  { platform, chat, thread }: Place,
  content: Content,
  { id = randomUUID(), most }: { id?: string; most?: number } = {},
) {
  const to = { platform, chat, thread };
  return outbox.add({ id, lane: laneOf(to), data: { ...content, to } }, most);
}
