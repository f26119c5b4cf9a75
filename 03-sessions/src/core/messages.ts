// Small things to do with messages: make one, read its text, and explain how a reply ended.
import { describeError } from "../lib/errors.ts";
import { count } from "../lib/text.ts";
import type {
  CallBlock,
  Message,
  Reply,
  ReplyBlock,
  ResultBlock,
  UserBlock,
  UserMessage,
} from "./model.ts";

export function userMessage(text: string): UserMessage {
  return { role: "user", content: [{ type: "text", text }] };
}

export function withNote(message: UserMessage, note: string): UserMessage {
  return { ...message, notes: [...(message.notes ?? []), note] };
}

/** A reply that stopped for any other reason may hold half of a call, which must never run. */
export function callsIn(reply: Reply): CallBlock[] {
  const calls = reply.content.filter((block) => block.type === "tool_use");
  return reply.stopReason === "tool_use" ? calls : [];
}

/** A reply may open with thinking, or hold no text at all, so text is picked by block type. */
export function textOf(message: { content: (UserBlock | ReplyBlock | ResultBlock)[] }): string {
  const texts = message.content.filter((block) => block.type === "text");
  return texts.map((block) => block.text).join("\n");
}

/** A user's message ends with the words that they typed. Whatever they attached comes before. */
export function typedIn(message: Pick<Message, "content">): string {
  return textOf({ content: message.content.slice(-1) });
}

export function isThinking(block: ReplyBlock): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking";
}

/** The API turned a request down for what it holds. Sending the same again would never work. */
export class RejectedError extends Error {}

export function tooManyCalls(limit: number): Error {
  return new Error(
    `This turn has made ${count(limit, "model call")}, which is its limit. ` +
      'Say "go on" to continue, or raise limits.model_calls.',
  );
}

/** The reply that stands in for a call that threw. Of what had streamed, only the text is kept. */
export function unfinishedReply(
  error: unknown,
  call: { model: string; text: string; signal: AbortSignal },
): Reply {
  const content: ReplyBlock[] = call.text ? [{ type: "text", text: call.text }] : [];
  const reply = { role: "assistant", content, model: call.model } as const;
  if (call.signal.aborted) return { ...reply, stopReason: "aborted" };
  const stopReason = error instanceof RejectedError ? "rejected" : "error";
  return { ...reply, stopReason, errorMessage: describeError(error) };
}

const LEFT_OUT = "What it was last sent is left out from now on, so that the chat can go on.";

/** What to tell the user about a reply that is not a whole answer. */
export function problemWith(reply: Reply): string | undefined {
  switch (reply.stopReason) {
    case "end_turn":
    case "stop_sequence":
      return undefined;
    case "aborted":
      return "Stopped.";
    case "error":
      return reply.errorMessage ?? "The call to the model failed. Try again.";
    case "rejected":
      return `${reply.errorMessage} ${LEFT_OUT}`;
    case "refusal":
      return ["The model declined.", reply.errorMessage, LEFT_OUT].filter(Boolean).join(" ");
    case "max_tokens":
      return "The reply was cut off at its length limit. Ask for the rest, or raise llm.max_tokens.";
    case "model_context_window_exceeded":
      return "The conversation has filled the model's context window. Start a new chat.";
    case "pause_turn":
      return "The model paused before it had finished. Ask it to go on.";
    default:
      return `The reply ended unexpectedly (${reply.stopReason}). Try again.`;
  }
}
