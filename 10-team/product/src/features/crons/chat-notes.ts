// Sends a job's messages to its chat. A run has its own session, so the chat's session learns what was
// sent from a note that is attached to the person's next message.

import * as z from "zod";
import type { Place } from "../../../../src/core/sender.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { sentNotes } from "../../base/channels/sent-notes.ts";
import { handedOn } from "../../core/addresses.ts";
import { post } from "../../core/outbox.ts";
import type { Outside } from "../../core/outside.ts";
import type { CronJob } from "./job.ts";

const WITHHELD = "A reminder was sent. cron_list shows its words, if it still exists.";

export type ChatNotes = ReturnType<typeof chatNotes>;

export function chatNotes({ store, outbox, limits, now }: App) {
  const notes = sentNotes(store);

  async function note(
    to: Place,
    job: string,
    text: string,
    id: string,
    outside?: Outside,
  ): Promise<void> {
    await notes.add(to, { text, about: { job, time: now().toISOString() }, outside }, id);
  }

  /** Sends a message and records a note of it. Idempotent for each `id`. */
  async function say(to: Place, job: CronJob, text: string, id: string): Promise<void> {
    // A job's id is made from its name, which may be outside text, or not meant for its recipient.
    const name = job.outside || job.to ? "a reminder" : job.id;
    await note(to, name, job.outside ? WITHHELD : text, id);
    await post(outbox, to, { text, job: { id: job.id, name: job.name } }, { id });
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
      const about = { failed: false, session: context.session.id };
      const job = { id: schedule.job, name: context.sender.name };
      const message = { text: content, job, about };
      if ((await post(outbox, schedule.to, message, posting)) === "full") {
        throw new Error("Not sent: too many messages are waiting to go to that chat.");
      }
      await note(schedule.to, schedule.job, content, posting.id, handedOn(content, context));
      return "Sent.";
    },
  });

  return { note, say, postMessage };
}
