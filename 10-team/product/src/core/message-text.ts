// Small helpers for messages: what the user typed, how a reply ended, and what a tool returned.
import { textOf } from "../../../src/core/messages.ts";
import type { Message, Reply, ReplyBlock, UserMessage } from "../../../src/core/model.ts";
import { type ToolResult, textResult } from "../../../src/core/tool.ts";
import { describeError } from "../lib/errors.ts";

/** A user's message ends with the words that they typed. Whatever they attached comes before. */
export function typedIn(message: Pick<Message, "content">): string {
  return textOf({ content: message.content.slice(-1) });
}

/** Starts the job id of a message that an extension has sent in someone's name. */
export const EXTENSION_JOB = "extension:";

export function isFromExtension({ job }: UserMessage): boolean {
  return job?.startsWith(EXTENSION_JOB) ?? false;
}

export function isThinking(block: ReplyBlock): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking";
}

/** A remark that came as thinking is stored twice: as that signed block, and as text. */
export function isRemarkIn(content: ReplyBlock[], text: string): boolean {
  return (
    content.some((block) => block.type === "thinking" && block.thinking === text) &&
    content.some((block) => block.type === "text" && block.text === text)
  );
}

/** The API rejected the request's content, so a retry cannot work. */
export class RejectedError extends Error {}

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
      return 'The conversation has filled the model\'s context window. Say "go on", or use /compact.';
    case "pause_turn":
      return "The model paused before it had finished. Ask it to go on.";
    default:
      return `The reply ended unexpectedly (${reply.stopReason}). Try again.`;
  }
}

export function isToolResult(message: Message | undefined): boolean {
  return message?.content[0]?.type === "tool_result";
}

/** The message with a command's prompt in place of the typed words, which are its last block. */
export function withPrompt(typed: UserMessage, prompt: string | string[]): UserMessage {
  const blocks = [prompt].flat().map((text) => ({ type: "text", text }) as const);
  const content = [...typed.content.slice(0, -1), ...blocks];
  return { ...typed, content, command: typedIn(typed) };
}

/** Whether a failed call's result says that it never started, as when a rule denies it. */
export function wasNotRun(output: string): boolean {
  return /^Not run( yet)?[.:] /.test(output);
}

/** What the model is told of a call that threw. */
export function failedResult(error: unknown): ToolResult {
  return { ...textResult(describeError(error)), isError: true };
}
