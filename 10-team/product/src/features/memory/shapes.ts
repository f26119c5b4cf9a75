// What the routes under /memory answer. The console imports these types, so this file imports nothing.

/** Whose memory something is. */
export interface Whose {
  /** The agent's name. */
  agent: string;
  /** The person or group, in words. */
  name: string;
}

export interface MemoryFile {
  /** In the memories folder, as /memories takes it. */
  path: string;
  /** `unused` is in no scope, so no model is given it. */
  kind: "profile" | "axioms" | "learned" | "notes" | "unused";
  title: string;
}

export interface ScopeFiles {
  whose: Whose | null;
  /** What the paths of its notes start with. */
  folder: string | null;
  files: MemoryFile[];
}

/** In the list of scopes, a file comes with how many facts it holds, and the start of the first few. */
export interface ListedFile extends MemoryFile {
  /** Null if it cannot be read. */
  facts: number | null;
  first: string[];
}

export interface ListedScope extends ScopeFiles {
  files: ListedFile[];
}

export interface FilePlace extends MemoryFile {
  whose: Whose | null;
}

/** A bullet, a paragraph or a row of a table. */
export interface Fact {
  /** Names it within its file, for as long as its words stay the same. */
  id: string;
  text: string;
  /** What a line of a profile starts with, such as "Name". It is not part of `text`. */
  label?: string;
  /** The headings and bullets that it is under. */
  under: string[];
  learned?: {
    /** On how many days it has come up. At 0, no dream has seen it yet. */
    days: number;
    last: string;
    session: string;
    fromTools: boolean;
    /** The axioms that depend on it. */
    axioms: string[];
  };
  /** An axiom that is not used, since a memory that it came from was changed or deleted. */
  stale?: boolean;
}

export interface FileFacts {
  file: FilePlace;
  facts: Fact[];
}

export interface FoundFact {
  file: FilePlace;
  fact: Fact;
}

export interface DeletedFact {
  id: string;
  file: FilePlace;
  text: string;
  /** ISO 8601. */
  time: string;
}
