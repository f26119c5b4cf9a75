// A session as a person reads it. The console imports these types.
import type { CallItem } from "../../http/record.ts";

export interface SessionRow {
  id: string;
  agent_id: string;
  source: string;
  title: string | null;
  name: string | null;
  message_count: number;
  created_at: string;
  updated_at: string;
}

/** What GET /sessions/{id}/transcript answers. */
export interface ReadableSession extends SessionRow {
  started_by: "person" | "job" | "subagent" | "teammate";
  /** The entry at which the current branch ends. */
  leaf_id: string | null;
  /** A parent comes before its children. */
  entries: ReadableEntry[];
}

export interface ReadableEntry {
  id: string;
  parent_id: string | null;
  label: string | null;
  parts: Part[];
}

export type Part =
  Said | { kind: "reply"; text: string } | Call | Note | { kind: "problem"; text: string };

export interface Said {
  kind: "said";
  /** As it was typed. */
  text: string;
  /** Who wrote it, unless that was the owner in a direct chat. */
  from?: string;
  attached: { title: string; text: string }[];
}

export interface Call extends Pick<CallItem, "kind" | "tool" | "input" | "output"> {
  /** Absent while there is no result: the call still runs, or was cut off. */
  state?: CallItem["state"];
}

/** Brine's words, and neither the person's nor the agent's. */
export interface Note {
  kind: "note";
  title: string;
  text: string;
}
