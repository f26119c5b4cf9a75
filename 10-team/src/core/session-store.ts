// What a stored session is, and the seam behind which it is kept.
import type { Choices } from "./config.ts";
import type { Message } from "./model.ts";

export interface Header {
  type: "session";
  format: "brine";
  version: 1;
  id: string;
  timestamp: string;
  agent: string;
  cwd: string;
  /** The session that this one was forked from, or was given its task by. */
  parentSession?: string;
}

export type EntryData =
  | { type: "message"; message: Message }
  | { type: "model_change"; provider?: Choices["provider"]; modelId: string }
  | { type: "thinking_level_change"; thinkingLevel: Choices["thinking"] }
  /** All before `firstKeptEntryId` is replaced by the summary, except for the pinned entry. */
  | {
      type: "compaction";
      summary: string;
      firstKeptEntryId: string;
      pinnedEntryId?: string;
      tokensBefore: number;
    }
  /** The tool results in these entries are cut to their first `keep` characters. */
  | { type: "trim"; entryIds: string[]; keep: number }
  | { type: "branch_summary"; fromId: string | null; summary: string }
  | { type: "session_info"; name: string }
  | { type: "label"; targetId: string; label?: string }
  /** The conversation went back to this entry's parent, leaving `fromId` behind. */
  | { type: "branch"; fromId: string | null };

/** An entry names its parent, so a session is a tree although it is only ever appended to. */
export type Entry = EntryData & { id: string; parentId: string | null; timestamp: string };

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
  name?: string;
  /** How its first message starts. */
  title: string;
  updated: string;
  /** Where its first message came from, if that was not a plain `chat`. */
  source?: string;
  /** A job or an agent started it, and not a person. */
  background?: boolean;
}

export interface SessionStore {
  /** Nothing is stored until the session has a message or a name. */
  create(contents: Contents): Promise<Log>;
  has(id: string): Promise<boolean>;
  open(id: string): Promise<Log>;
  /** A copy of what a session holds, even while another process has it open. */
  read(id: string): Promise<Contents>;
  /** False if it is open, and so stays. */
  remove(id: string): Promise<boolean>;
  /** Newest first. With a query, only those that mention it. */
  list(query?: string): AsyncIterable<Summary>;
}
