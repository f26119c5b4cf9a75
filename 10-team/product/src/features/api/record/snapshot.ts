// Reads a session for the record: one that is open, or one that is stored.
import type { Session } from "../../../../../src/core/session.ts";
import type { App } from "../../../base/app.ts";
import { sinceLastMessage } from "../../../core/answer.ts";
import { readOnlyLog, StoredSession } from "../../../core/stored-session.ts";
import type { Edit } from "./edit.ts";
import { isMessage, othersEntries } from "./entries.ts";
import { originOf } from "./ids.ts";
import { addEntries, followSession, type Snapshot } from "./sessions.ts";

export function snapshotOf({ engine, secretsOf }: App, source: string, session: Session): Snapshot {
  const [deferredCall = async () => undefined] = engine.hooks().all("deferredCall");
  const branch = session.branch().filter(isMessage);
  return {
    source,
    session: session.id,
    agent: session.agent,
    branch,
    secrets: secretsOf(session),
    others: othersEntries(branch),
    isFiltered: engine.hooks().filtersOutput(),
    deferredCall,
  };
}

/** Undefined if the session is not stored, or if it or its agent is damaged. */
async function storedSnapshot(app: App, source: string, id: string): Promise<Snapshot | undefined> {
  const { sessionStore, agents, cwd, now } = app;
  if (!(await sessionStore.has(id))) return undefined;
  try {
    const log = readOnlyLog(await sessionStore.read(id));
    return snapshotOf(app, source, new StoredSession(agents.load(log.header.agent), cwd, log, now));
  } catch {
    // The conversation's next turn reports the damage, or else adds what is missing.
    return undefined;
  }
}

/** A conversation that is older than its record starts with its session's history, already read. */
export async function seedFromSession(app: App, edit: Edit): Promise<void> {
  const key = `conversation:${await app.routing.conversationOf(originOf(edit.source))}`;
  const link = await app.store.get<{ session: string }>(key);
  const snapshot = link && (await storedSnapshot(app, edit.source, link.session));
  if (snapshot) await followSession(edit, snapshot);
  edit.head.read = edit.head.position;
}

/** Adds the turn that ends at `entry`, which could not be recorded as it ran. */
export async function addStoredTurn(app: App, edit: Edit, session: string, entry: string) {
  const snapshot = await storedSnapshot(app, edit.source, session);
  const end = snapshot?.branch.findIndex(({ id }) => id === entry) ?? -1;
  if (!snapshot || end === -1) return;
  const upTo = snapshot.branch.slice(0, end + 1);
  const turn = sinceLastMessage(upTo.map(({ message }) => message));
  await addEntries(edit, { ...snapshot, branch: upTo.slice(-turn.length) }, -1);
}
