// Gives a turn what has come since its message: steering, late parts, and edits. An edit never
// starts a turn. It waits in a queue of its own until a turn of its conversation reads it.

import { envelope } from "../../../src/core/envelope.ts";
import { hasBegun, type Inbox, type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import { withNote } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { typedIn } from "../core/message-text.ts";
import { isOwnerOnly, isSameChat, kindOf } from "../core/origins.ts";
import { speakerKey, steering, steeringJobs } from "../core/steering.ts";
import { type Clock, pause } from "../lib/clock.ts";
import { excerpt } from "../lib/text.ts";
import { type Downloads, readyId } from "./downloads.ts";
import { quoted } from "./inbound.ts";

/** The gateway may be another process, so a turn that waits for a part polls the queue. */
const POLL_MS = 100;
const ADVICE =
  "What follows is how it reads now. Go by that, and do not repeat what you have already done.";

export type LaterMessages = ReturnType<typeof laterMessages>;

export function laterMessages(inbox: Inbox, { queue: downloads, edits }: Downloads, clock: Clock) {
  return (
    job: Job<Incoming>,
    session: Session,
    signal: AbortSignal,
  ): Pick<Caller, "steer" | "isOutdated"> => {
    const { from } = job.data;
    const lane = from.conversation;
    const steer = steering(inbox, from, session);
    if (kindOf(from) !== "person" || isOwnerOnly(from.platform)) return { steer };
    const isOwn = (other: Origin) => speakerKey(other) === speakerKey(from);

    function lastVersionOf(id: string) {
      const message = session.messages.findLast(
        (each): each is UserMessage => each.role === "user" && Boolean(each.versions?.[id]),
      );
      return message && { version: message.versions?.[id], text: typedIn(message) };
    }

    /** The edits that the model must be told of. Drops those that are obsolete. */
    async function dueEdits() {
      const waiting = await edits.waiting(lane);
      const latest = new Map(waiting.map((each) => [each.data.edit, each]));
      const due: { job: Job<Incoming>; message: UserMessage }[] = [];
      for (const each of waiting) {
        const { edit: id = "", from: editor, message } = each.data;
        const known = lastVersionOf(id);
        if (latest.get(id) !== each || known?.version === message.versions?.[id]) {
          // Platforms also report an edit for a reaction, or a pin.
          await edits.drop(each);
        } else if (!known) {
          if (!(await isQueued(id))) await edits.drop(each);
        } else if (isOwn(editor)) {
          due.push({ job: each, message: asEdit(messageOf(each), known.text) });
        } else if (isSameChat(editor, from) && !hasBegun(job, session)) {
          due.push({ job: each, message: asOthersEdit(each) });
        }
      }
      return due;
    }

    /** A message that is in neither a queue nor the session was a command, or has been cleared. */
    async function isQueued(id: string): Promise<boolean> {
      const jobs = [...(await downloads.unfinished(lane)), ...(await inbox.unfinished(lane))];
      return jobs.some(({ data }) => !data.edit && data.message.versions?.[id]);
    }

    async function isPartComing(): Promise<boolean> {
      return (await downloads.unfinished(lane)).some(
        ({ id, data }) => (data.isLate || data.edit) && isOwn(data.from) && readyId(id) !== job.id,
      );
    }

    return {
      async steer(add) {
        // Until the turn's own message is in the session, only edits may go ahead of it.
        if (hasBegun(job, session)) await steer?.(add);
        for (const { job, message } of await dueEdits()) {
          if (await add(message)) await edits.drop(job);
        }
      },
      async isOutdated() {
        if (!hasBegun(job, session)) return (await dueEdits()).length > 0;
        while (!signal.aborted && (await isPartComing())) await pause(clock, POLL_MS, signal);
        if (signal.aborted) return false;
        const waiting = await steeringJobs(inbox, from, session);
        return waiting.some(({ data }) => data.isLate) || (await dueEdits()).length > 0;
      },
    };
  };
}

function asEdit(message: UserMessage, before: string): UserMessage {
  const which = before ? `their message "${excerpt(before, 300)}"` : "a message that had no text";
  return withNote(message, envelope("edited-message", `The sender has edited ${which}. ${ADVICE}`));
}

/** Another person's words must not count as typed by this turn's sender. */
function asOthersEdit(job: Job<Incoming>): UserMessage {
  const { from, message } = job.data;
  const edit = quoted({ kind: "edited message", from: from.name, text: typedIn(message) });
  const content = [edit, ""].map((text) => ({ type: "text", text }) as const);
  return { ...messageOf(job), content };
}
