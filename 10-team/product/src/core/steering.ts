// Waking (a note from Brine starts a turn) and steering (a new message joins the running turn).
import { randomUUID } from "node:crypto";
import { type Inbox, type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { typedIn } from "./message-text.ts";
import { keyFor, sourceOf } from "./origins.ts";

/** Queues a turn that has only a note. Returns a function that cancels it. */
export async function wake(inbox: Inbox, from: Origin, session: string, note: string) {
  const message: UserMessage = { role: "user", content: [], notes: [note] };
  const job = { id: randomUUID(), lane: from.conversation, data: { from, session, message } };
  await inbox.add(job);
  return () => inbox.drop(job);
}

/** Adds the sender's new messages to the running turn. Other messages stay queued, in order. */
export function steering(inbox: Inbox, from: Origin, session: Session): Caller["steer"] {
  return async (add) => {
    for (const job of await steeringJobs(inbox, from, session)) {
      if (!(await add(messageOf(job)))) break;
      await inbox.drop(job);
    }
  };
}

/** The waiting messages that may join the turn under way, up to the first that may not. */
export async function steeringJobs(inbox: Inbox, from: Origin, session: Session) {
  function steers(waiting: Incoming): boolean {
    // Another person's message must not run with this sender's rights.
    if (speakerKey(waiting.from) !== speakerKey(from) || waiting.followUp) return false;
    const isForHere = (waiting.session ?? session.id) === session.id;
    return isForHere && !typedIn(waiting.message).startsWith("/");
  }

  const waiting = await inbox.waiting(from.conversation);
  const end = waiting.findIndex(({ data }) => !steers(data));
  return end === -1 ? waiting : waiting.slice(0, end);
}

/** Identifies one person in one chat or thread. */
export function speakerKey(origin: Origin): string {
  return keyFor(sourceOf(origin), origin.thread);
}
