// The record of a conversation, as the API sends it: all that its person should see, in order.
// The console imports these types, so this file imports nothing.

/** An item is stored whole at each change, and a client replaces its copy by `id`. */
export type Item = Content & {
  id: string;
  /** Items are shown in this order. */
  position: number;
  /** The record's revision when the item last changed. */
  revision: number;
  /** ISO 8601. */
  time: string;
  session?: string;
};

export type Content =
  | PersonItem
  | ReplyItem
  | CallItem
  | ApprovalItem
  | FileItem
  | JobItem
  | NoticeItem
  | SessionItem
  | RemovedItem;

/** What the person sent. Its `id` is the one that their client gave it. */
export interface PersonItem {
  kind: "message";
  /** As it was typed. */
  text: string;
  files: StoredFile[];
  /** `dropped`: it was stopped or refused before its turn, and never reached the model. */
  state: "waiting" | "taken" | "dropped";
  /** Why it was dropped. */
  reason?: string;
}

export interface ReplyItem {
  kind: "reply";
  text: string;
  /** `broken`: the model's stream ended early, or the server did. */
  state: "whole" | "stopped" | "broken";
  /** On the last reply of the latest turn that changed files: buttons to see or reverse that. */
  changedFiles?: Choice[];
}

export interface CallItem {
  kind: "call";
  tool: string;
  /** As JSON. */
  input: string;
  /** `unknown`: the server went down while it ran. */
  state: "running" | "ok" | "failed" | "asked" | "refused" | "stopped" | "unknown";
  output?: string;
}

/** A question for the owner. A button's `line` is sent as a message. */
export interface ApprovalItem {
  kind: "approval";
  request: string;
  title: string;
  /** Who asks. */
  about: string;
  /** What would be done, or the question. It is text, never Markdown. */
  body: string;
  buttons: Choice[];
  /** The console's address of the whole request, with its attachments and its form. */
  href: string;
  /** What it takes in words: a comment on the decision, or the answer itself. */
  words?: "comment" | "answer";
  /** Buttons that only make sense with words, which follow the `line` after a space. */
  withWords?: Choice[];
  state: "pending" | "approved" | "rejected" | "answered" | "expired" | "withdrawn";
  /** The outcome in words, with who chose it. */
  outcome?: string;
}

export interface FileItem {
  kind: "file";
  file: StoredFile;
}

/** A reminder, or the result of a job's run. `session` is the run's. */
export interface JobItem {
  kind: "job";
  job: string;
  name: string;
  text: string;
  failed: boolean;
}

/** Brine's own words, and never the agent's: a command's answer, a notice or an error. */
export interface NoticeItem {
  kind: "notice";
  /** Markdown. */
  text: string;
  failed: boolean;
  buttons?: Choice[];
}

/** The conversation goes on in another session, or on another branch. */
export interface SessionItem {
  kind: "session";
  text: string;
}

/** The item with this id is no longer shown, as after `/tree`. */
export interface RemovedItem {
  kind: "removed";
}

export interface Choice {
  label: string;
  line: string;
}

export interface StoredFile {
  /** For `GET /chat/files/{id}`. */
  id: string;
  name: string;
  bytes: number;
}

/** What is so at this moment. */
export interface Status {
  session: string | null;
  agent: string;
  /** The person has seen the items up to this position, on some device. */
  read: number;
  /** The replies, results, requests, files and notices after `read`, among the last 100 items. */
  unread: number;
  /** The turn that is under way. */
  turn?: {
    /** ISO 8601. */
    since: string;
    /** What it is doing or waiting for, in words, such as a retry and its cause. */
    step: string;
  };
}

/** An answer to `GET /chat/record`, and each frame of the WebSocket `/chat/record/stream`. */
export interface Changes {
  /** What to give as `epoch` next time. It changes when the server restarts. */
  epoch: string;
  /** What to give as `after` next time. */
  revision: number;
  /** The server's clock, in ISO 8601. */
  now: string;
  items: Item[];
  /** Set when `items` is the latest page, and replaces all that the client has. */
  replaces?: { hasOlder: boolean };
  status: Status;
  /** The reply that is being written: keep this many characters of it, and add `text`. */
  draft: { keep: number; text: string };
}

/** The answer to `GET /chat/record?before=`. */
export interface OlderItems {
  items: Item[];
  hasOlder: boolean;
}

/** The body of `POST /chat/messages`. Sending it again does no harm. */
export interface NewMessage {
  source: string;
  id: string;
  content: string;
  agent_id?: string;
  files?: { name: string; data_base64: string }[];
  /** The device's IANA zone. It applies to this message, if the owner has set none. */
  timezone?: string;
  /** ISO 8601, by the server's clock. If it first arrives later than this, it is refused. */
  until?: string;
  /** For a button of `changedFiles`: it is refused unless this reply still has them. */
  reply?: string;
}
