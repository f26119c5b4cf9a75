// Recall: attaches the notes that best match a message to it, so that the model need not search.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { Session } from "../../../../src/core/session.ts";
import { typedIn } from "../../core/message-text.ts";
import { withOutside } from "../../core/outside.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";
import { hasSubject } from "../../lib/words.ts";
import type { Hit } from "./search/index.ts";
import type { MemoryApp } from "./settings.ts";
import type { MemoryStore } from "./store.ts";

const LONGEST = 500;
/** A note that was recalled within this many messages is not attached again. */
const RECENT_MESSAGES = 60;

/** Anyone in a group can add to its notes. */
export const SHARED_NOTES = { source: "the group's notes" };

export function recall({ config, warn }: MemoryApp, { scopes, files }: MemoryStore): Feature {
  return {
    // Notes go with the message. In the system prompt, they would lose the prompt cache at each turn.
    stages: { input: "recall" },
    async input(message, session, sender) {
      const { enabled, recall: most } = config.memory;
      const typed = typedIn(message);
      if (!enabled || most === 0 || !hasSubject(typed)) return message;
      const scope = scopes.of(session.agent.id, sender);
      const hits = await files.search(scope, typed, most).catch((error) => {
        warn(`Nothing is recalled for now. ${describeError(error)}`);
        return [];
      });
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
