// A recording of a step's demo, which the site's replay is made from. It is plain JSON.
import type Anthropic from "@anthropic-ai/sdk";

export interface Recording {
  /** The step's folder, such as "01-tools". */
  step: string;
  title: string;
  /** What a reader should be told: what is scripted, what is estimated, and what was changed. */
  notices: string[];
  /** The text of each file whose lines were traced, by its path in the step. */
  sources: Record<string, string>;
  events: DemoEvent[];
}

export type DemoEvent =
  | { type: "narration"; text: string }
  /** The program starts. After a "kill" or a "stop", this is a restart. */
  | { type: "start"; command: string }
  /** A line for the program's standard input. The prompt before it is in a "printed" event. */
  | { type: "typed"; text: string }
  | { type: "printed"; stream: "stdout" | "stderr"; text: string }
  /** `kill -9` */
  | { type: "kill" }
  /** Ctrl-D for a chat, or Ctrl-C for a server. */
  | { type: "stop" }
  /** A file of the workspace, as it is at this moment. */
  | { type: "file"; path: string; text: string }
  /** What goes to or comes from a server, other than through its terminal. */
  | {
      type: "message";
      via: "telegram" | "http";
      direction: "in" | "out";
      who: string;
      text: string;
    }
  | ModelCall;

/** It stands where the request was sent. What the program printed of the reply comes after it. */
export interface ModelCall {
  type: "call";
  /** "helper" is a round of a subagent or a teammate. */
  purpose: "turn" | "summary" | "reflection" | "helper";
  /** "chat", "cron", "subagent", "summary", "reflection", or the name of a teammate. */
  speaker: string;
  /** Calls with the same number belong to one conversation. The first is 1. */
  conversation: number;
  /** The round within its turn, from 1. Null for a summary or a reflection, which are not turns. */
  round: number | null;
  /** The body of the request, as it came over the wire. */
  request: RequestBody;
  /** Every block of the request, in the order in which the API reads and caches them. */
  blocks: Block[];
  /** How many blocks of this conversation's previous request are not in this one. */
  dropped: number;
  /** Estimates. `total` is the sum of the other three. */
  tokens: { total: number; read: number; written: number; uncached: number };
  /** Null if the program was killed first. */
  reply: Reply | null;
  /** The results of the reply's calls. A call that a kill cut short has none. */
  results: ToolResult[];
  /** The lines that ran in this round, from 1 and in rising order, by their key in `sources`. */
  lines: Record<string, number[]>;
}

export type RequestBody = Anthropic.MessageCreateParamsStreaming;

export interface Block {
  /** Where it is in the request: "tools.0", "system.0" or "messages.2.content.1". */
  path: string;
  role: "tools" | "system" | "user" | "assistant";
  /** A system prompt that was sent as a string is given as one text block. */
  content: Anthropic.ToolUnion | Anthropic.ContentBlockParam;
  /** An estimate. */
  tokens: number;
  /** Whether this conversation's previous request lacked it. */
  isNew: boolean;
  /** Whether it carries `cache_control`. */
  marked: boolean;
  /** Whether the prompt cache would serve it, would store it, or neither. */
  cache: "read" | "written" | "uncached";
}

export interface Reply {
  content: Anthropic.ContentBlockParam[];
  stopReason: string;
}

export interface ToolResult {
  /** The `id` of the reply's `tool_use` block. */
  id: string;
  tool: string;
  text: string;
  isError: boolean;
}
