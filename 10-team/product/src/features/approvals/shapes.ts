// What the routes under /approvals return. The console imports these types, so this file imports nothing.

/** `unknown`: the server went down while the call ran. */
export type CallState = "running" | "ok" | "failed" | "stopped" | "unknown";

/** A request, and what has become of it. */
export interface Card {
  id: string;
  title: string;
  message: string;
  body: string;
  source: string;
  priority: string;
  tags: string[];
  created_at: string;
  due_at?: string;
  /** Where it applies, such as the working folder. */
  context: [name: string, value: string][];
  links: { label: string; url?: string; path?: string }[];
  attachments: { filename: string; size_bytes: number }[];
  /** What is wrong with its files. */
  problems: string[];
  /** The session that asked. */
  session?: string;
  state: CardState;
  /** What the state leaves unsaid, such as why it was withdrawn. */
  remark?: string;
  /** Set while it can be answered. */
  asks?: Question;
  answer?: { by: string; time: string; values: [label: string, value: string][] };
  /** The approved call. `queued`: it is about to start. */
  call?: CallState | "queued";
}

export type CardState =
  | "pending"
  | "approved"
  | "rejected"
  | "revised"
  | "answered"
  | "read"
  | "expired"
  | "withdrawn"
  | "cancelled"
  | "conflict";

export type Question =
  | { kind: "decision"; scopes: [scope: string, label: string][] }
  | { kind: "words"; choices: string[] }
  | { kind: "acknowledgement" }
  | { kind: "form"; description?: string; fields: FormField[] };

export type FormField = Control & {
  name: string;
  label: string;
  required: boolean;
  hint?: string;
  preset?: unknown;
};

export type Option = { value: unknown; label: string };

export type Control =
  | { kind: "text"; format?: TextFormat; minLength?: number; maxLength?: number }
  | { kind: "number"; isWhole: boolean; min?: number; max?: number }
  | { kind: "choice"; options: Option[] }
  | { kind: "choices"; options: Option[] }
  | { kind: "list"; item: Control; least: number; most?: number }
  | { kind: "group"; fields: FormField[] }
  /** An object whose keys the type leaves open. */
  | { kind: "pairs" };

export type TextFormat = "date" | "time" | "date-time" | "email" | "uri";

/** How many requests wait in each collection. */
export type Waiting = { collection: string; count: number }[];

export interface CardPage {
  cards: Card[];
  hasMore: boolean;
}

export interface CallOutput {
  /** Null if no session holds it, as after that session has been deleted. */
  text: string | null;
}
