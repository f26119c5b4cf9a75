// Reads a session for the record: one that is open, or the one that a new record starts from.
import type { Session } from "../../../../../src/core/session.ts";
import type { App } from "../../../base/app.ts";
import { API_PLATFORM } from "../../../core/origins.ts";
import { readOnlyLog, StoredSession } from "../../../core/stored-session.ts";
import { senderOf } from "../messages.ts";
import type { Edit } from "./edit.ts";
import { isMessage } from "./entries.ts";
import { followSession, type Snapshot } from "./sessions.ts";

export function snapshotOf({ engine }: App, source: string, session: Session): Snapshot {
  const [deferredCall = async () => undefined] = engine.hooks().all("deferredCall");
  const branch = session.branch().filter(isMessage);
  return { source, session: session.id, agent: session.agent, branch, deferredCall };
}

/** A conversation that is older than its record starts with its session's history, already read. */
export async function seedFromSession(app: App, edit: Edit): Promise<void> {
  const { store, routing, sessionStore, agents, cwd, now } = app;
  const from = { platform: API_PLATFORM, ...senderOf(edit.source) };
  const key = `conversation:${await routing.conversationOf(from)}`;
  const link = await store.get<{ session: string; agent: string }>(key);
  if (!link || !(await sessionStore.has(link.session))) return;
  let session: Session;
  try {
    const log = readOnlyLog(await sessionStore.read(link.session));
    session = new StoredSession(agents.load(link.agent), cwd, log, now);
  } catch {
    // The session or its agent is damaged. The next turn reports that, or else adds the history.
    return;
  }
  await followSession(edit, snapshotOf(app, edit.source, session));
  edit.head.read = edit.head.position;
}
