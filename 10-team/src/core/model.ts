// The seam between Brine and any model: a request goes in, text streams out, one reply comes back.
import type Anthropic from "@anthropic-ai/sdk";
import type { Llm } from "./config.ts";
import type { Sender } from "./sender.ts";

/** The model asks for a tool to be run… */
export type CallBlock = Anthropic.ToolUseBlockParam;
/** …and is told what came of it in the next user message. */
export type ResultOfCall = Omit<Anthropic.ToolResultBlockParam, "content"> & {
  content: ResultBlock[];
};
export type ResultBlock = Anthropic.TextBlockParam | Anthropic.ImageBlockParam;

export type UserBlock = Anthropic.TextBlockParam | Anthropic.ImageBlockParam | ResultOfCall;
export type ReplyBlock =
  | Anthropic.TextBlockParam
  | Anthropic.ThinkingBlockParam
  | Anthropic.RedactedThinkingBlockParam
  | CallBlock;

export interface UserMessage {
  role: "user";
  content: UserBlock[];
  /** What Brine, not the user, has to tell the model along with this message. */
  notes?: string[];
  /** It stands for something that the model has taken before, so it is never what is refused. */
  settled?: boolean;
  /** Absent in a plain `chat`, where it is always the owner. */
  sender?: Sender;
  /** The id of the job in the inbox that it came from. */
  job?: string;
  /** For mail between agents: how many letters have led to it since a person last spoke. */
  hops?: number;
}

export interface Reply {
  role: "assistant";
  content: ReplyBlock[];
  model: string;
  /** The API's reasons, and ours for a call that did not finish. */
  stopReason: Anthropic.StopReason | "aborted" | "error" | "rejected";
  errorMessage?: string;
  /** A hash of the request that its thinking was signed against. */
  prefix?: string;
  /** The API refused the thinking that came before this, so that is never sent again. */
  thinkingReset?: boolean;
  usage?: { input: number; output: number; cacheRead: number; cacheWrite: number };
}

/** A message as Brine keeps it. */
export type Message = UserMessage | Reply;

/** A message as a model is sent it. */
export type RequestMessage =
  { role: "user"; content: UserBlock[] } | { role: "assistant"; content: ReplyBlock[] };

/** Everything the model will know. It remembers nothing from one request to the next. */
export interface ModelRequest {
  llm: Llm;
  system: string;
  tools: Anthropic.Tool[];
  messages: RequestMessage[];
  /** Set when Brine is asking for itself, and not for the next reply in the conversation. */
  purpose?: Purpose;
}

export type Purpose = "summary" | "reflection" | "consolidation" | "distillation";

export interface Delta {
  type: "text_delta" | "thinking_delta";
  contentIndex: number;
  delta: string;
}

export type Model = (
  request: ModelRequest,
  /** With `fetch`, a provider reaches its server through that. */
  stream: { signal: AbortSignal; onDelta(delta: Delta): void; fetch?: typeof fetch },
) => Promise<Reply>;
