// The interface of session storage.
import type { Entry, Header } from "../../../src/core/entries.ts";

export interface Contents {
  header: Header;
  entries: Entry[];
}

/** A session that is open for writing, by one process at a time. */
export interface Log extends Contents {
  /** Stores the entry, and then adds it to `entries`. */
  append(entry: Entry): Promise<void>;
  close(): Promise<void>;
}

export interface Summary {
  id: string;
  agent: string;
  /** The working folder in which it began. Empty if that is not known. */
  cwd: string;
  name?: string;
  /** How its first message starts. */
  title: string;
  updated: string;
  /** Where its first message came from, if that was not a plain `chat`. */
  source?: string;
  /** A job or an agent started it, rather than a person. */
  background?: boolean;
}

export interface SessionStore {
  /** Nothing is stored until the session has a message or a name. */
  create(contents: Contents): Promise<Log>;
  has(id: string): Promise<boolean>;
  open(id: string): Promise<Log>;
  /** A copy of what a session holds, even while another process has it open. */
  read(id: string): Promise<Contents>;
  /** Returns false, and removes nothing, if the session is open. */
  remove(id: string): Promise<boolean>;
  /** Newest first. With a query, only those that mention it. */
  list(query?: string): AsyncIterable<Summary>;
}
