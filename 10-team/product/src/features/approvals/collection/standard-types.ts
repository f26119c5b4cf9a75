// The types that every collection has: Pickle's three, and one for an answer in words.
import type { Fields, TypeDefinition } from "./model.ts";

export const REQUEST = "pickle_request";
export const APPROVAL = "pickle_response_approval";
export const ACK = "pickle_response_ack";
export const ANSWER = "brine_response_answer";

export const KINDS = ["approval", "choice", "input", "notice", "message"] as const;
export const PRIORITIES = ["low", "normal", "high", "urgent"] as const;

/** A response's metadata keys. All its other keys are the payload. */
export const ENVELOPE = [
  "type",
  "types",
  "id",
  "request",
  "responded_at",
  "responder",
  "attachment_paths",
];

const text = { type: "string" };
const texts = { type: "list", items: text };
const id = { type: "string", generated: "ulid", unique: true };
const timestamp = { type: "datetime", generated: "now" };

function response(name: string, description: string, own: Record<string, Fields>): TypeDefinition {
  const request = { type: "link", target: REQUEST, validate_exists: true, required: true };
  return {
    name,
    description,
    display_name_key: Object.keys(own)[0],
    fields: {
      id,
      request,
      ...own,
      responded_at: timestamp,
      responder: text,
      attachment_paths: texts,
    },
  };
}

export const STANDARD_TYPES: TypeDefinition[] = [
  {
    name: REQUEST,
    description: "Something that waits for a person.",
    display_name_key: "title",
    fields: {
      id,
      title: { type: "string", required: true, min_length: 1 },
      source: text,
      message: text,
      kind: { type: "enum", values: KINDS },
      priority: { type: "enum", values: PRIORITIES },
      status: { type: "enum", values: ["pending", "answered", "cancelled"] },
      response_type: { type: "string", required: true },
      created_at: timestamp,
      due_at: { type: "datetime" },
      dedupe_key: text,
      tags: texts,
      links: {
        type: "list",
        items: { type: "object", fields: { label: text, url: text, path: text } },
      },
      attachment_paths: texts,
      metadata: { type: "object" },
      context: { type: "object", fields: { cwd: text, repo: text, task: text } },
    },
  },
  response(APPROVAL, "A decision on a request.", {
    decision: { type: "enum", values: ["approve", "reject", "revise"], required: true },
    comment: text,
  }),
  response(ACK, "Word that a message was read.", { message: text }),
  response(ANSWER, "An answer in words.", {
    answer: { type: "string", required: true, min_length: 1 },
  }),
];
