// Removes old sessions: always those of jobs and subagents, and people's only with `remove_old_chats`.
import type { App } from "../../base/app.ts";
import { DAY } from "../../lib/duration.ts";
import { journalOf } from "./journal.ts";
import type { MemoryStore } from "./store.ts";

const LONGEST_STEP = 30 * DAY;

export function retention({ sessionStore, engine, now }: App, { scopes, settings }: MemoryStore) {
  let next = 0;
  let lastCalled: number | undefined;

  function unreflected(): Set<string> {
    const journals = scopes.all().map(journalOf);
    return new Set(
      journals.flatMap(({ names, read }) => names().map((name) => read(name).session)),
    );
  }

  return async function removeOldSessions(): Promise<void> {
    const time = now().getTime();
    // After a jump the clock may be wrong, and every session would seem old. Skip this round.
    const hasJumped = time - (lastCalled ?? time) > LONGEST_STEP;
    lastCalled = time;
    if (hasJumped || (time < next && next - time <= DAY)) return;
    next = time + DAY;
    const { transcript_retention_days, remove_old_chats } = settings();
    // A session must outlive any wait of its turn, such as one for an approval.
    const waits = engine.hooks().all("longestPause");
    const oldest =
      time - Math.max(transcript_retention_days * DAY, ...waits.map((wait) => wait() + DAY));
    const waiting = remove_old_chats ? unreflected() : new Set();
    for await (const { id, updated, background, name, title } of sessionStore.list()) {
      // A named session is always kept.
      if (Date.parse(updated) >= oldest || name || waiting.has(id)) continue;
      // A teammate may be paused or idle for weeks, so its session is kept as a chat's is.
      const isDisposable = background && !title.startsWith("Teammate ");
      if (isDisposable || remove_old_chats) await sessionStore.remove(id);
    }
  };
}
