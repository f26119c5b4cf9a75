// Sends a job's messages to its chat. A run has its own session, so the chat's session learns what was
// sent from a note that is attached to the person's next message.

import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { Place } from "../../../../src/core/sender.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { handedOn } from "../../core/addresses.ts";
import { kindOf } from "../../core/origins.ts";
import { laneOf, post } from "../../core/outbox.ts";
import { type Outside, withOutside } from "../../core/outside.ts";
import { firstPart } from "../../lib/clip.ts";
import type { CronJob } from "./job.ts";

const MOST_NOTES = 10;
const NOTE_LIMITS = { output_lines: 200, output_bytes: 8000 };

const WITHHELD = "A reminder was sent. cron_list shows its words, if it still exists.";
const GROUPS_JOB = { source: "a job in this group" };

type Note = string | { text: string; outside: Outside };

export type ChatNotes = ReturnType<typeof chatNotes>;

export function chatNotes({ store, outbox, limits, now }: App) {
  /** What jobs have sent to each chat since a person last wrote there. */
  const notes = store.queue<Note>("job-notes");

  async function note(
    to: Place,
    job: string,
    text: string,
    id: string,
    outside?: Outside,
  ): Promise<void> {
    const about = { job, time: now().toISOString() };
    const sent = envelope("sent-to-this-chat", firstPart(text, NOTE_LIMITS), about);
    const data = outside ? { text: sent, outside } : sent;
    await notes.add({ id: `${id}:note`, lane: laneOf(to), data });
    for (const old of (await notes.waiting(laneOf(to))).slice(0, -MOST_NOTES))
      await notes.drop(old);
  }

  /** Sends a message and records a note of it. Idempotent for each `id`. */
  async function say(to: Place, job: CronJob, text: string, id: string): Promise<void> {
    // A job's id is made from its name, which may be outside text too.
    await (job.outside ? note(to, "a reminder", WITHHELD, id) : note(to, job.id, text, id));
    await post(outbox, to, { text }, { id });
  }

  const postMessage = defineTool({
    name: "post_message",
    effect: "sends-answer",
    description: "Send a message to this job's chat now, before the run is over.",
    input: z.strictObject({ content: z.string().regex(/\S/, "must not be blank") }),
    role: "user",
    offeredTo: (_session, sender) => sender.schedule !== undefined,
    async run({ content }, context) {
      const { schedule } = context.sender;
      if (!schedule?.to) throw new Error("Not sent: this job has no chat to send to.");
      const posting = { id: crypto.randomUUID(), most: limits.waiting_messages };
      if ((await post(outbox, schedule.to, { text: content }, posting)) === "full") {
        throw new Error("Not sent: too many messages are waiting to go to that chat.");
      }
      await note(schedule.to, schedule.job, content, posting.id, handedOn(content, context));
      return "Sent.";
    },
  });

  const input: Feature["input"] = async (typed, _session, sender) => {
    const pending = kindOf(sender) !== "person" ? [] : await notes.waiting(laneOf(sender));
    for (const each of pending) await notes.drop(each);
    return pending.reduce((message, { data }) => {
      if (typeof data !== "string") return withOutside(withNote(message, data.text), data.outside);
      // Anyone in a group can make a job that speaks there.
      return withOutside(withNote(message, data), sender.group ? GROUPS_JOB : undefined);
    }, typed);
  };

  return { note, say, postMessage, input };
}
