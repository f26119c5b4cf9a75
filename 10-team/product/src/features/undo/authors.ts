// Decides which turn a change belongs to. For undo, a turn is everything that follows one message
// from a person, including steering, approved calls, automatic follow-up turns and helpers' work.

import type { Entry } from "../../../../src/core/entries.ts";
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { ToolContext } from "../../../../src/core/tool.ts";
import { typedIn } from "../../core/message-text.ts";
import type { SessionStore } from "../../core/session-store.ts";
import { realPath } from "../../lib/real-path.ts";
import { excerpt } from "../../lib/text.ts";
import type { Author } from "./journal.ts";

export function authors(sessions: SessionStore) {
  const entriesOf = async (id: string) =>
    (await sessions.has(id)) ? (await sessions.read(id)).entries : [];
  /** The sessions with a turn under way, and how long each one's log was when that began. */
  const running = new Map<string, { session: Session; start: number }>();

  function observe({ type }: AgentEvent, session: Session): void {
    if (type === "agent_start")
      running.set(session.id, { session, start: session.log.entries.length });
    if (type === "agent_end") running.delete(session.id);
  }

  async function authorOf({ sender, session }: ToolContext): Promise<Author> {
    const { delegate } = sender;
    const root = delegate?.root ?? session.id;
    const turn = running.get(root);
    const entries =
      turn?.session.log.entries ?? (delegate ? await entriesOf(root) : session.log.entries);
    // Whatever was typed after the turn's first message has only steered it.
    const first = turn
      ? entries.findIndex((each, at) => at >= turn.start && each.type === "message")
      : -1;
    const opening = entries.findLast(
      (entry, at) => (first === -1 || at <= first) && typedAt(entry),
    );
    return {
      session: root,
      message: opening?.id ?? "",
      title: excerpt(opening ? typedAt(opening) : "", 50),
      conversation: delegate?.conversation ?? sender.conversation,
      folder: realPath(session.cwd),
      role: sender.role,
    };
  }

  return { observe, authorOf };
}

function typedAt(entry: Entry): string {
  return entry.type === "message" && entry.message.role === "user" ? typedIn(entry.message) : "";
}
