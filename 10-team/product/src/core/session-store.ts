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
  /** Newest first. With a query, only those that mention each of its words. */
  list(query?: string): AsyncIterable<Summary>;
  /** For whatever keeps a copy of the sessions, such as an index. */
  follow(): Promise<Follower>;
  /** `remove` calls each of these with the session's id once it has gone, and waits for them. */
  afterRemove: Set<(id: string) => Promise<void>>;
}

/** Tells what any process has done to the sessions. Make one call at a time. */
export interface Follower {
  /** Where the sessions are kept. Versions and positions mean nothing in another place. */
  place: string;
  /** What may have changed since the last call. The first call, and one with `all`, lists all. */
  changes(all: boolean): Promise<Changes>;
  /** A session's entries, some at a time: all, or those after a position. None if it has gone. */
  read(id: string, after?: string): AsyncIterable<Piece>;
  close(): void;
}

export interface Changes {
  /** By session id: a text that changes when the session does, or undefined if it has gone. */
  versions: Map<string, string | undefined>;
  /** Every session is listed, so any other has gone. */
  isAll: boolean;
}

export interface Piece {
  /** Given with the first piece of a session, unless it is damaged. */
  header?: Header;
  entries: Entry[];
  /** Where to go on reading after these entries. */
  position: string;
}

/** The words of a query for `list`, in lower case. */
export function wordsToList(query = ""): string[] {
  return [...new Set(query.toLowerCase().match(/\S+/g))];
}
