// A channel connects one chat platform to the server. A channel knows nothing about agents.
import * as z from "zod";
import type { Command } from "../../../src/core/command.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { State } from "../../../src/core/queue.ts";
import type { Origin, Place } from "../../../src/core/sender.ts";
import type { Clock } from "../lib/clock.ts";

declare module "../../../src/core/tool.ts" {
  interface Tool<Input> {
    /** What a chat is told while the tool runs, such as "Reading a file". Anyone there may see it. */
    step?: string;
  }
}

export interface Channel {
  /** Receives messages until `line.signal` is aborted. If it throws, it is retried with backoff. */
  listen(line: Line): Promise<void>;
  /** Cuts Markdown into as many messages as the platform needs. Must be deterministic. */
  split(markdown: string): string[];
  /** Resolves once the platform has accepted the message. A retry has the same `id`. */
  send(
    to: Place,
    markdown: string,
    id: string,
    buttons?: Button[],
    about?: About,
  ): Promise<unknown>;
  /** Replaces a message's text, and removes its buttons. `ref` is the result of `send`. */
  edit?(to: Place, ref: string, markdown: string): Promise<void>;
  sendFile(to: Place, file: { name: string; bytes: Buffer }, id: string): Promise<void>;
  /** Throws as soon as more than `maxBytes` have arrived. */
  download?(file: RemoteFile, maxBytes: number, signal: AbortSignal): Promise<RemoteContent>;
  /** Called when a turn starts, to show a typing indicator. May return hooks for the turn's events. */
  attend?(from: Origin, until: AbortSignal): Partial<Pick<Caller, "emit" | "ui">> | undefined;
  /** For a platform that can change a message: how to show a long turn's progress. */
  live?: LiveMessages;
}

/** One message that is rewritten as a turn goes on. The reply itself still comes through `send`. */
export interface LiveMessages {
  /** How many characters of the reply to show. Leave a few hundred for the line above them. */
  maxLength: number;
  /** The least time between two updates in one chat. Leave half of the rate limit for replies. */
  gapMs(group: boolean): number;
  /** Shows a message without notifying anyone, and returns its `ref`. A retry has the same `id`. */
  open(from: Origin, markdown: string, id: string): Promise<string>;
  /** Throws a `FinalError` if the message is gone. */
  update(ref: string, markdown: string): Promise<void>;
  /** Leave it out if `send` replaces the message. `ref` may be from before a restart. */
  remove?(ref: string): Promise<void>;
}

/** A reply's metadata, for a channel whose clients are programs. */
export interface About {
  failed: boolean;
  session?: string;
  agent?: string;
}

export interface Health {
  state: "connecting" | "up" | "down";
  detail: string;
}

/** A press is received as if the person had typed `line`, which is at most 64 bytes. */
export interface Button {
  label: string;
  line: string;
}

/** What the server gives a channel to deliver incoming messages with. */
export interface Line {
  signal: AbortSignal;
  /** Resolves once the message is stored. Acknowledge the message to the platform only after that. */
  receive(message: Inbound): Promise<void>;
  /** False for a stranger. A channel need not keep any state about strangers. */
  admits(user: string): boolean;
  /** The users who are admitted by their id, and not by `*`. */
  named?(): string[];
  /** For a command menu: what anyone may be shown, and what each named user may run. */
  commands?(): { common: Command[]; byUser: Map<string, Command[]> };
  /** Retries a reply that waits in the outbox until this chat can be reached. `receive` does so too. */
  release?(chat: string): Promise<void>;
  /** Reports that the channel is up, and under which account. */
  connected(account: string): void;
}

/** A message for the bot. A channel drops group messages that are not addressed to the bot. */
export interface Inbound extends Omit<Origin, "platform" | "conversation"> {
  /** The same each time the platform delivers this message, and unique on the platform. */
  id: string;
  /** Only what the sender wrote, without the mention of the bot. It may be a slash command. */
  text: string;
  /** The sender spoke `text`, and the platform transcribed it. It never runs a command. */
  isSpoken?: boolean;
  /** The text that this message replies to. To name that text's author, use `shared` instead. */
  quote?: string;
  /** Content that someone else wrote, such as a forward. It is treated as outside text. */
  shared?: Shared[];
  files?: RemoteFile[];
  /** Content that the channel cannot read, such as "a story". The sender is told. */
  unread?: string[];
  /** In milliseconds since 1970. The default is the time of arrival. */
  sentAt?: number;
  /** Set if more parts may follow. The turn waits this long for the sender's next message. */
  moreWithinMs?: number;
  /** The text was cut at the platform's limit, so the next part is joined with no line break. */
  isCut?: boolean;
  /** For a message that can be edited: a hash of what an edit can change. */
  version?: string;
  /** Set if this is an edit of the message with this `id`. An edit needs `version` and `sentAt`. */
  editedAt?: number;
  /** The message gets its own turn and reply, instead of steering a turn that is running. */
  followUp?: boolean;
}

export interface Shared {
  /** A fixed label, never the sender's text: "forward", "reply", "contact". */
  kind: string;
  from?: string;
  text: string;
}

export interface RemoteFile {
  name: string;
  bytes?: number;
  /** Marks a voice note: "own" if the sender spoke it, "shared" if it is forwarded or replied to. */
  voice?: "own" | "shared";
  /** The length of a recording, if the platform gives it. */
  seconds?: number;
  /** Whatever the channel needs to download the file. */
  ref: string;
}

/** Some platforms give a file's name only along with its content. */
export interface RemoteContent {
  bytes: Buffer;
  name?: string;
}

/** A channel that the server can open. Its code is not loaded until it is configured. */
export interface Platform {
  name: string;
  /** Undefined if the platform is not configured. When the result changes, the channel is reopened. */
  settings(): PlatformSettings | undefined;
  open(services: Services): Promise<Channel>;
}

export interface Services extends Clock {
  /** A durable key-value store for this channel alone. */
  state: State;
  log(text: string): void;
  /** Shows text on the server's terminal, and keeps it out of the log. */
  show(text: string): void;
  /** The health of every channel, by name. */
  health(): Map<string, Health>;
  /** Closes the sessions that no turn is using. */
  closeIdleSessions(): Promise<void>;
}

/** The keys that every platform's section of the config has. */
export const platformSettings = z.object({
  enabled: z.boolean().default(true),
  allowed_user_ids: z.array(z.string()).default([]),
  default_chat_id: z.string().optional(),
  api_root: z.url({ protocol: /^(http|ws)s?$/ }).optional(),
});
export type PlatformSettings = z.infer<typeof platformSettings>;

/** A retry would not help: for example, the token is wrong or the chat has blocked the bot. */
export class FinalError extends Error {}

/** A rate limit. Retry after `waitMs`, or, if that is not set, when the chat next sends a message. */
export class WaitError extends Error {
  readonly waitMs?: number;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}
