// The types that a collection returns. Field names match Pickle's JSON, so that its clients work.
import type { Limits } from "../../../config/limits.ts";

export const STATES = ["pending", "answered", "conflict", "cancelled"] as const;
export type State = (typeof STATES)[number];

export type Fields = Record<string, unknown>;

export interface Request {
  id: string;
  /** Relative to the collection's folder, like every path here. */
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

/** mdbase spec 0.2 describes a type with `fields`, and 0.3 with a JSON Schema. */
export interface TypeDefinition {
  name: string;
  description?: string;
  display_name_key?: string;
  extends?: string;
  strict?: unknown;
  fields: Record<string, Fields>;
  schema?: { value: Fields };
}

export interface CollectionOptions {
  now(): Date;
  /** Files are polled, so this should drop repeats. */
  warn(text: string): void;
  limits: Pick<Limits, "file_bytes" | "attachment_bytes">;
}

/** An error in the caller's input. Any other error is a fault of the collection or the disk. */
export class InboxError extends Error {
  readonly kind: "invalid" | "not_found" | "conflict";

  constructor(kind: InboxError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}
