// The queue in which every turn starts, and how a message gets from it into a turn under way.
import { randomUUID } from "node:crypto";
import type { About } from "./channel.ts";
import type { Caller } from "./loop.ts";
import { typedIn } from "./messages.ts";
import type { UserMessage } from "./model.ts";
import type { Job, Queue } from "./queue.ts";
import { keyFor, type Origin, sourceOf } from "./sender.ts";
import type { Session } from "./session.ts";

export interface Incoming {
  from: Origin;
  message: UserMessage;
  /** It is for this session, even if the conversation has moved on to another. */
  session?: string;
  /** It waits for a turn of its own, and does not steer the one under way. */
  followUp?: boolean;
  /** How often the server has died while answering it. */
  crashes?: number;
}

export type Inbox = Queue<Incoming>;

/** What came of a job. */
export interface Answer extends About {
  job: Job<Incoming>;
  text: string;
}

/** Starts a turn with a note from Brine, and no word from anyone. Returns what calls it off. */
export async function wake(inbox: Inbox, from: Origin, session: string, note: string) {
  const message: UserMessage = { role: "user", content: [], notes: [note] };
  const job = { id: randomUUID(), lane: from.conversation, data: { from, session, message } };
  await inbox.add(job);
  return () => inbox.drop(job);
}

/** A job's message carries the job's id into the session, where it shows that the job began. */
export function messageOf({ id, data }: Job<Incoming>): UserMessage {
  return { ...data.message, job: id };
}

export function hasBegun({ id }: Job<Incoming>, session: Session): boolean {
  return session.messages.findLast((each) => each.role === "user" && each.job === id) !== undefined;
}

/** Hands a turn what its sender has said since it started. The rest waits, and keeps its order. */
export function steering(inbox: Inbox, from: Origin, session: Session): Caller["steer"] {
  const speaker = (origin: Origin) => keyFor(sourceOf(origin), origin.thread);
  function steers(waiting: Incoming): boolean {
    // Another person's words would be acted on with this one's authority.
    if (speaker(waiting.from) !== speaker(from) || waiting.followUp) return false;
    const isForHere = (waiting.session ?? session.id) === session.id;
    return isForHere && !typedIn(waiting.message).startsWith("/");
  }

  return async (add) => {
    for (const job of await inbox.waiting(from.conversation)) {
      if (!steers(job.data) || !(await add(messageOf(job)))) break;
      await inbox.drop(job);
    }
  };
}
