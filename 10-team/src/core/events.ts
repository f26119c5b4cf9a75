// What the loop reports as it works. A front end reads these and nothing else.
import type { Reason } from "./faults.ts";
import type { Delta, Message, Reply, UserMessage } from "./model.ts";
import type { ToolResult } from "./tool.ts";

interface AboutCall {
  toolCallId: string;
  toolName: string;
}

export type CompactionReason = "manual" | "threshold" | "overflow";

interface Compacted {
  summary: string;
  firstKeptEntryId: string;
  tokensBefore: number;
  estimatedTokensAfter: number;
}

interface Retry {
  attempt: number;
  maxAttempts: number;
  delayMs: number;
  errorMessage: string;
  reason: Reason;
  /** What the next attempt uses, where that has changed. */
  model?: string;
  profile?: string;
}

export type AgentEvent =
  | { type: "agent_start" }
  // These two enclose a round: one reply, and the calls in it.
  | { type: "turn_start" }
  | { type: "turn_end"; message: Reply; toolResults: UserMessage[] }
  | { type: "message_start"; message: Pick<Message, "role" | "content"> }
  | { type: "message_update"; assistantMessageEvent: Delta }
  | { type: "message_end"; message: Message }
  | ({ type: "tool_execution_start"; args: unknown } & AboutCall)
  | ({ type: "tool_execution_end"; result: ToolResult; isError: boolean } & AboutCall)
  | { type: "compaction_start"; reason: CompactionReason }
  | {
      type: "compaction_end";
      reason: CompactionReason;
      result?: Compacted;
      aborted: boolean;
      errorMessage?: string;
    }
  | ({ type: "auto_retry_start" } & Retry)
  | { type: "auto_retry_end"; success: boolean; attempt: number; finalError?: string }
  | { type: "agent_end"; messages: Message[] };
