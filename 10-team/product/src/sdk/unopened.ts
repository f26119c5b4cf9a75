// What `SessionManager` returns: a choice of session, which `createAgentSession` then opens.
import type { SessionView } from "../compat/pi-session.ts";
import type { SessionStore } from "../core/session-store.ts";

interface Start {
  cwd?: string;
  sessionDir?: string;
  /** False is for a session that is not saved. */
  session?: string | false;
  fork?: string;
  /** Looks for the session in the store, and gives its id. */
  find?(store: SessionStore, cwd: string): Promise<string | undefined>;
}

/** The workspace's config says where sessions are stored, so the getters throw until the app is built. */
export class Unopened implements SessionView {
  readonly start: Start;
  opened?: SessionView;

  constructor(start: Start) {
    this.start = start;
  }

  get #view(): SessionView {
    if (this.opened) return this.opened;
    throw new Error("This SessionManager has no session yet. Give it to createAgentSession first.");
  }

  getCwd = () => this.#view.getCwd();
  getSessionId = () => this.#view.getSessionId();
  getSessionFile = () => this.#view.getSessionFile();
  getSessionDir = () => this.#view.getSessionDir();
  getSessionName = () => this.#view.getSessionName();
  getEntries = () => this.#view.getEntries();
  getEntry = (id: string) => this.#view.getEntry(id);
  getLeafId = () => this.#view.getLeafId();
  getBranch = (fromId?: string) => this.#view.getBranch(fromId);
  getTree = () => this.#view.getTree();
}
