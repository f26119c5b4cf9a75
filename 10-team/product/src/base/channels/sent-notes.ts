// Tells a chat's session what was sent to that chat from elsewhere, so that a reply makes sense. Each
// note is attached to the next message that a person writes there.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { Store } from "../../../../src/core/queue.ts";
import type { Place } from "../../../../src/core/sender.ts";
import { kindOf } from "../../core/origins.ts";
import { laneOf } from "../../core/outbox.ts";
import { type Outside, withOutside } from "../../core/outside.ts";
import { firstPart } from "../../lib/clip.ts";

const MOST_NOTES = 10;
const NOTE_LIMITS = { output_lines: 200, output_bytes: 8000 };
const GROUPS_JOB = { source: "a job in this group" };

export interface SentNote {
  text: string;
  /** The attributes of its tag, such as the time and who sent it. */
  about: Record<string, string>;
  outside?: Outside;
}

type Stored = string | { text: string; outside: Outside };

export function sentNotes(store: Store) {
  const notes = store.queue<Stored>("job-notes");

  /** Idempotent for each `id`. */
  async function add(to: Place, { text, about, outside }: SentNote, id: string): Promise<void> {
    const sent = envelope("sent-to-this-chat", firstPart(text, NOTE_LIMITS), about);
    const data = outside ? { text: sent, outside } : sent;
    await notes.add({ id: `${id}:note`, lane: laneOf(to), data });
    const waiting = await notes.waiting(laneOf(to));
    for (const old of waiting.slice(0, -MOST_NOTES)) await notes.drop(old);
  }

  const feature: Feature = {
    stages: { input: "news" },
    async input(typed, _session, sender) {
      const pending = kindOf(sender) !== "person" ? [] : await notes.waiting(laneOf(sender));
      for (const each of pending) await notes.drop(each);
      return pending.reduce((message, { data }) => {
        if (typeof data !== "string")
          return withOutside(withNote(message, data.text), data.outside);
        // Anyone in a group can make a job that speaks there.
        return withOutside(withNote(message, data), sender.group ? GROUPS_JOB : undefined);
      }, typed);
    },
  };

  return { add, feature };
}
