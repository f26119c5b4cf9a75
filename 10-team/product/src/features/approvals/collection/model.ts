// What the inbox hands out. The names are those of Pickle's JSON, so that its clients work here.
import type { Limits } from "../../../config/limits.ts";

export const STATES = ["pending", "answered", "conflict", "cancelled"] as const;
export type State = (typeof STATES)[number];

export type Fields = Record<string, unknown>;

export interface Request {
  id: string;
  /** From the collection's folder, as every path here is. */
  path: string;
  source: string;
  kind: string;
  title: string;
  message: string;
  body: string;
  /** The same as `state`. */
  status: State;
  state: State;
  response_count: number;
  priority: string;
  response_type: string;
  tags: string[];
  links: { label: string; url?: string; path?: string }[];
  attachments: Attachment[];
  metadata: Fields;
  context?: Fields;
  dedupe_key?: string;
  due_at?: string;
  created_at: string;
  updated_at: string;
  answered_at?: string;
  /** Only while the state is `answered`, and so only if it is valid for its type. */
  response?: Response;
  response_type_definition?: TypeDefinition;
  /** Why a response does not count, or why there is a conflict. Pickle has no such key. */
  problems?: string[];
}

export interface Response {
  /** The request's path, as in Pickle. */
  request_id: string;
  path: string;
  response_type: string;
  responder: string;
  payload: Fields;
  created_at: string;
}

export interface Attachment {
  id: string;
  request_id: string;
  path: string;
  filename: string;
  content_type: string;
  size_bytes: number;
  sha256: string;
  created_at: string;
}

export interface InboxEvent {
  id: number;
  type: "request.created" | "request.answered";
  request_id: string;
  payload: Fields;
  created_at: string;
}

/** Spec 0.2 describes a type with `fields`, and 0.3 with a JSON Schema. */
export interface TypeDefinition {
  name: string;
  description?: string;
  display_name_key?: string;
  extends?: string;
  strict?: unknown;
  fields: Record<string, Fields>;
  schema?: { value: Fields };
}

export interface Surroundings {
  now(): Date;
  warn(text: string): void;
  limits: Pick<Limits, "file_bytes" | "attachment_bytes">;
}

/** A refusal that is the caller's to mend. Any other error is a fault of the collection or disk. */
export class InboxError extends Error {
  readonly kind: "invalid" | "not_found" | "conflict";

  constructor(kind: InboxError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}
