// Recall: the notes that best match a message ride along with it, before the model has to ask.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { Session } from "../../../../src/core/session.ts";
import { typedIn } from "../../core/message-text.ts";
import { withOutside } from "../../core/outside.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";
import type { Files } from "./files.ts";
import type { Scopes } from "./scope.ts";
import type { Hit } from "./search/index.ts";
import { hasSubject } from "./search/words.ts";

const LONGEST = 500;
/** What was recalled further back than this is too far away to count on. */
const RECENT_MESSAGES = 60;

/** Anyone in a group can add to its notes. */
export const SHARED_NOTES = { source: "the group's notes" };

interface Options {
  scopes: Scopes;
  files: Files;
  settings(): { recall: number };
  warn(text: string): void;
}

export function recall({ scopes, files, settings, warn }: Options): Feature {
  async function find(...query: Parameters<Files["search"]>): Promise<Hit[]> {
    return await files.search(...query).catch((error) => {
      warn(`Nothing is recalled for now. ${describeError(error)}`);
      return [];
    });
  }

  return {
    // With the message, and so stored with it. In the system prompt it would spoil the cache.
    stages: { input: "recall" },
    async input(message, session, sender) {
      const [typed, most] = [typedIn(message), settings().recall];
      if (most === 0 || !hasSubject(typed)) return message;
      const scope = scopes.of(session.agent.id, sender);
      const hits = await find(scope, typed, most);
      const known = recentlyRecalled(session.seenBy(sender));
      const lines = hits.map((hit) => lineOf(hit, LONGEST)).filter((line) => !known.has(line));
      if (lines.length === 0) return message;
      const note = envelope("recalled", lines.join("\n"), { use: "background only" });
      return withOutside(withNote(message, note), scope.shared ? SHARED_NOTES : undefined);
    },
  };
}

function recentlyRecalled({ context }: Session): Set<string> {
  const notes = context
    .slice(-RECENT_MESSAGES)
    .flatMap(({ message }) => (message.role === "user" && message.notes) || []);
  return new Set(notes.flatMap((note) => (note.startsWith("<recalled") ? note.split("\n") : [])));
}

function lineOf({ text, path, date }: Hit, most: number): string {
  return `- ${excerpt(text, most)} (${path}${date && !path.includes(date) ? `, ${date}` : ""})`;
}

export function listed(hits: Hit[]): string {
  return hits.map((hit) => lineOf(hit, 2000)).join("\n") || "Nothing matches.";
}
