// Turns a session's entries into passages of what was said: what a person typed, and the answer that
// they were sent. Calls, results, thinking, notes, attachments and summaries are left out.

import * as z from "zod";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Message } from "../../../../src/core/model.ts";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import { answerOf } from "../../core/answer.ts";
import { speakerOf, wasSent } from "../../core/audience.ts";
import { isFromExtension, typedIn } from "../../core/message-text.ts";
import { kindOf } from "../../core/origins.ts";
import { sourceIn } from "../../core/outside.ts";
import { redact } from "../../lib/secrets.ts";

const LONGEST = 500;

/** Who started a turn, and where. It decides who may find the turn. */
export type Speaker = z.infer<typeof speakerShape>;
const speakerShape = z.object({
  platform: z.string(),
  user: z.string(),
  chat: z.string(),
  thread: z.string().optional(),
  group: z.boolean(),
  role: z.string(),
});

export interface Turn {
  speaker: Speaker;
  /** The place of its first passage. */
  start: number;
  /** The start of what was typed. An answer is found by these words too. */
  question: string;
}

export interface Passage {
  /** Its number in the session, from 0. */
  place: number;
  turn: Turn;
  entry: string;
  time: string;
  /** The person's name. Null for the agent. */
  name: string | null;
  text: string;
}

/** What is known of a session so far: enough to go on from its last entry. */
export interface Progress {
  passages: number;
  last: string | null;
  /** The turn that the last entry is in, if it is a person's. */
  turn?: Turn;
  holdsOutside: boolean;
  /** Everyone but the owner who has spoken. To anyone else, their words are outside text. */
  guests: string[];
}

/** Reads a session's entries in order, from its start or from where an earlier reader ended. */
export function passageReader(secrets: string[], from?: Progress) {
  const progress: Progress = { passages: 0, last: null, holdsOutside: false, guests: [], ...from };
  const guests = new Set(progress.guests);
  const passages: Passage[] = [];
  const tree = new Map<string | null, { parent: string | null; turn?: Turn }>();
  tree.set(progress.last, { parent: null, turn: progress.turn });

  function add(entry: Entry): void {
    if (tree.has(entry.id)) return;
    const speaker = speakerOf(entry);
    if (speaker && speaker.role !== "owner") guests.add(identityOf(speaker));
    const summarisesAnother = entry.type === "branch_summary" && !tree.has(entry.fromId);
    if (sourceIn(entry) || summarisesAnother) progress.holdsOutside = true;

    // If the parent's line is damaged, nothing says whose turn this is, so it is nobody's.
    const above = tree.get(entry.parentId);
    let turn = above?.turn;
    if (entry.type === "message") {
      const texts = split(redact(saidIn(entry.message), secrets));
      // Brine adds notes of its own with no sender and no text. They do not start a turn.
      const opensTurn = texts.length > 0 || "sender" in entry.message;
      if (speaker && opensTurn) turn = turnOf(speaker, progress.passages, texts[0]);
      const name = speaker ? String(speaker.name) : null;
      const about = { entry: entry.id, time: entry.timestamp, name };
      for (const text of texts) {
        if (turn) passages.push({ ...about, place: progress.passages++, turn, text });
      }
    }
    tree.set(entry.id, { parent: above ? entry.parentId : progress.last, turn });
    progress.last = entry.id;
    progress.turn = turn;
  }

  /** The ids of the entries that have been read, and that lead to the last one. */
  function currentBranch(): Set<string> {
    const ids = new Set<string>();
    for (let id = progress.last; id !== null; id = tree.get(id)?.parent ?? null) ids.add(id);
    return ids;
  }

  return {
    add,
    passages,
    currentBranch,
    /** False if the session has gone back here, which changes what came before. */
    continuesWith: ({ type, parentId }: Entry) =>
      parentId === progress.last && type !== "branch" && type !== "branch_summary",
    progress: (): Progress => ({ ...progress, guests: [...guests] }),
  };
}

function saidIn(message: Message): string {
  if (message.role === "assistant") return wasSent(message) ? answerOf(message) : "";
  return isFromExtension(message) ? "" : typedIn(message);
}

/** Undefined if the sender is damaged, or is a job or a helper, which only acts in a person's name. */
function turnOf(sender: Sender, start: number, question = ""): Turn | undefined {
  const speaker = speakerShape.safeParse(sender).data;
  return speaker && kindOf(sender) === "person" ? { speaker, start, question } : undefined;
}

/** A passage ends after a line or a sentence if it can, and otherwise after a word. */
const PASSAGE = new RegExp(
  [
    `.{1,${LONGEST}}$`,
    `.{${LONGEST / 2},${LONGEST}}(?:\\n|[.!?]\\s|[。！？])`,
    `.{1,${LONGEST}}\\s`,
    `.{${LONGEST}}`,
  ].join("|"),
  "gsu",
);

/** Joined again, the passages are the whole text. */
function split(text: string): string[] {
  return text.trim().toWellFormed().match(PASSAGE) ?? [];
}
