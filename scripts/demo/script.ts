// What a step's demo.ts is written against. It imports these as types only.
import type { ModelCall } from "./recording.ts";

export interface Demo {
  title: string;
  /** Files to put in the workspace first. Tools work in its `files/` folder. */
  files?: Record<string, string>;
  play(stage: Stage): Promise<void>;
}

export interface Stage {
  /** Says what comes next. It must be true whatever a real model does. */
  narrate(text: string): Promise<void>;
  /** Says what happened, if it did. If not, a scripted demo fails, and a live one says so. */
  confirm(happened: unknown, text: string): Promise<void>;
  /** Queues the scripted model's next replies to a speaker (see `ModelCall`). All must be used. */
  script(speaker: string, ...replies: Scripted[]): void;

  /** Runs `node src/main.ts` with these arguments, and waits until it is ready. */
  start(...args: string[]): Promise<void>;
  /** Types a line, waits for all that it sets off, and returns what the program printed. */
  type(line: string): Promise<string>;
  /** Types a line, and does not wait. */
  begin(line: string): Promise<void>;
  /** Waits for a chat's prompt, or until a server is idle and has used every queued reply. */
  settle(): Promise<void>;
  /** A live demo gives up, with false, once the program has been idle for `seconds`. */
  waitFor(what: string, happened: () => unknown, seconds?: number): Promise<boolean>;
  /** Lets time pass, even in a demo with no pauses. */
  wait(seconds: number): Promise<void>;
  /** Leaves model calls unanswered until the program is killed. */
  stallModel(): void;
  /** Ends the program, and any command that it is running, with `kill -9`. */
  kill(): Promise<void>;
  stop(): Promise<void>;

  /** Reads the workspace's files that match a glob, as one text. */
  read(pattern: string): string;
  exists(path: string): boolean;
  write(path: string, text: string): void;
  /** Shows the workspace's files that match a glob. */
  show(pattern: string): Promise<void>;

  /** Starts a stand-in for Telegram. The config names its address as `${TELEGRAM_URL}`. */
  telegram(people: Record<string, number>): Promise<Telegram>;
  /** Calls the program's `POST /chat`. */
  post(body: object, options: { withToken: boolean }): Promise<{ status: number; text: string }>;

  /** All that the program has printed since it last started. */
  printed(): string;
  /** The model calls so far, to one speaker or to all. */
  calls(speaker?: string): ModelCall[];
  /** The messages of that speaker's latest request, as one text. */
  lastSent(speaker: string): string;
  /** How many of that speaker's turns have ended. */
  turns(speaker: string): number;
}

export interface Telegram {
  /** Writes to the bot, and waits until the server has acknowledged the message. */
  send(who: string, text: string): Promise<void>;
  replies(who: string): string[];
}

export type Scripted = Says | ((sent: Sent) => Says | Promise<Says>);

/** A text, or tool calls with a remark before them. */
export type Says = string | { say?: string; calls: [tool: string, input: object][] };

/** The request that the scripted model is answering. */
export interface Sent {
  /** The text of every message, tool calls and their results included. */
  text: string;
  /** The text of the last message, which holds the results of the latest calls. */
  newest: string;
  /** The first group of a match in `text`, or else the whole match. No match fails the demo. */
  find(pattern: RegExp): string;
  /** The same, in `newest`. */
  findNewest(pattern: RegExp): string;
}
