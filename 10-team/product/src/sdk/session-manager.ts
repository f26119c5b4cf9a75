// Says which session a program starts in, and lists those that are stored.
import { resolve } from "node:path";
import { fileStore } from "../base/sessions/file-store.ts";
import type { SessionView } from "../compat/pi-session.ts";
import { sameFolderAs } from "../core/session-folder.ts";
import type { SessionStore } from "../core/session-store.ts";
import { quietTerminal } from "../terminal/quiet.ts";
import { prepare, withStore } from "./options.ts";
import { Unopened } from "./unopened.ts";

export type SessionManager = SessionView;

export interface SessionInfo {
  id: string;
  cwd: string;
  name?: string;
  created: Date;
  modified: Date;
  messageCount: number;
  /** The start of the first message. */
  firstMessage: string;
}

/** Without a `sessionDir`, sessions are kept in the workspace. */
export const SessionManager = {
  create(cwd?: string, sessionDir?: string): SessionManager {
    return new Unopened({ cwd, sessionDir });
  },
  inMemory(cwd?: string): SessionManager {
    return new Unopened({ cwd, session: false });
  },
  /** Takes a path, an id, the start of an id, or a name. */
  open(session: string, sessionDir?: string): SessionManager {
    return new Unopened({ session: named(session), sessionDir });
  },
  /** The latest session that began in `cwd`, or else a new one. */
  continueRecent(cwd?: string, sessionDir?: string): SessionManager {
    return new Unopened({ cwd, sessionDir, find: latestIn });
  },
  forkFrom(session: string, cwd?: string, sessionDir?: string): SessionManager {
    return new Unopened({ cwd, sessionDir, fork: named(session) });
  },
  /** The sessions that began in `cwd`, newest first. */
  list: (cwd: string, sessionDir?: string) => listStored(cwd, sessionDir),
  listAll: (sessionDir?: string) => listStored(undefined, sessionDir),
};

function named(session: string): string {
  if (session) return session;
  throw new Error("The session id is empty. Give one.");
}

async function listStored(cwd?: string, sessionDir?: string): Promise<SessionInfo[]> {
  const listIn = (store: SessionStore) => Array.fromAsync(sessionsIn(store, cwd && resolve(cwd)));
  if (!sessionDir) return await withStore(await prepare({ trust: false }), listIn);
  return await listIn(fileStore(resolve(sessionDir), quietTerminal(process).screen.warn));
}

async function latestIn(store: SessionStore, cwd: string): Promise<string | undefined> {
  for await (const { id } of sessionsIn(store, cwd)) return id;
  return undefined;
}

/** Newest first. Those from chat apps and jobs are left out, as they are by `--continue`. */
async function* sessionsIn(store: SessionStore, cwd?: string): AsyncGenerator<SessionInfo> {
  const isWanted = cwd ? sameFolderAs(cwd) : () => true;
  for await (const { id, name, title, updated, source, cwd: folder } of store.list()) {
    if (source || !isWanted(folder)) continue;
    // Skip a session that cannot be read, such as one from a newer Brine.
    const contents = await store.read(id).catch(() => undefined);
    if (!contents) continue;
    const { header, entries } = contents;
    yield {
      id,
      cwd: header.cwd,
      name,
      created: new Date(header.timestamp),
      modified: new Date(updated),
      messageCount: entries.filter(({ type }) => type === "message").length,
      firstMessage: title,
    };
  }
}
