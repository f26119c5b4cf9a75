// The shapes of Pi's messages, entries and events, which RPC clients and SDK programs are given.

export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

export type TextContent = { type: "text"; text: string };
/** `data` is base64. */
export type ImageContent = { type: "image"; data: string; mimeType: string };
export type Content = TextContent | ImageContent;
export type ToolCall = { type: "toolCall"; id: string; name: string; arguments: unknown };
export type AssistantContent =
  | TextContent
  | ToolCall
  | { type: "thinking"; thinking: string; thinkingSignature?: string; redacted?: boolean };

export type Tokens = { input: number; output: number; cacheRead: number; cacheWrite: number };
/** The cost is in dollars, and is zero for a model with no known price. */
export type Usage = Tokens & { totalTokens: number; cost: Tokens & { total: number } };

export interface AssistantMessage {
  role: "assistant";
  content: AssistantContent[];
  api: string;
  provider: string;
  model: string;
  usage: Usage;
  stopReason: "stop" | "length" | "toolUse" | "error" | "aborted" | "pending";
  errorMessage?: string;
  timestamp: number;
}

export type AgentMessage =
  | AssistantMessage
  | ({ timestamp: number } & (
      | { role: "user"; content: string | Content[]; notes?: string[] }
      | {
          role: "toolResult";
          toolCallId: string;
          toolName: string;
          content: Content[];
          isError: boolean;
        }
      | { role: "compactionSummary"; summary: string; tokensBefore: number }
      | { role: "branchSummary"; summary: string; fromId: string | null }
    ));

export type SessionEntry = { id: string; parentId: string | null; timestamp: string } & (
  | { type: "message"; message: AgentMessage }
  | { type: "model_change"; provider?: string; modelId: string }
  | { type: "thinking_level_change"; thinkingLevel?: ThinkingLevel }
  | { type: "compaction"; summary: string; firstKeptEntryId: string; tokensBefore: number }
  | { type: "branch_summary"; fromId: string | null; summary: string }
  | { type: "session_info"; name: string }
  | { type: "label"; targetId: string; label?: string }
  | { type: "custom"; customType: string; data: unknown }
);

/** `partial` is the reply so far. */
export type AssistantMessageEvent = { contentIndex: number; partial: AssistantMessage } & (
  | { type: "text_start" | "thinking_start" }
  | { type: "text_delta" | "thinking_delta" | "toolcall_delta"; delta: string }
  | { type: "text_end" | "thinking_end"; content: string }
  | { type: "toolcall_start"; id: string; toolName: string }
  | { type: "toolcall_end"; toolCall: ToolCall }
);

export interface AgentToolResult {
  content: Content[];
  /** For the program. The model is not sent this. */
  details?: unknown;
  isError?: boolean;
}

export interface CompactionResult {
  summary: string;
  firstKeptEntryId: string;
  tokensBefore: number;
  estimatedTokensAfter: number;
}

type AboutCall = { toolCallId: string; toolName: string };
type CompactionReason = "manual" | "threshold" | "overflow";

export type PiEvent =
  | { type: "agent_start" }
  | { type: "agent_end"; messages: AgentMessage[]; willRetry: boolean }
  | { type: "turn_start" }
  | { type: "turn_end"; message: AssistantMessage; toolResults: AgentMessage[] }
  | { type: "message_start"; message: AgentMessage }
  | {
      type: "message_update";
      message: AssistantMessage;
      assistantMessageEvent: AssistantMessageEvent;
    }
  | { type: "message_end"; message: AgentMessage }
  | ({ type: "tool_execution_start"; args: unknown } & AboutCall)
  | ({ type: "tool_execution_update"; args: unknown; partialResult: AgentToolResult } & AboutCall)
  | ({ type: "tool_execution_end"; result: AgentToolResult; isError: boolean } & AboutCall)
  | { type: "compaction_start"; reason: CompactionReason }
  | {
      type: "compaction_end";
      reason: CompactionReason;
      result?: CompactionResult;
      aborted: boolean;
      willRetry: boolean;
      errorMessage?: string;
    }
  | {
      type: "auto_retry_start";
      attempt: number;
      maxAttempts: number;
      delayMs: number;
      errorMessage: string;
    }
  | { type: "auto_retry_end"; success: boolean; attempt: number; finalError?: string };

export interface ModelInfo {
  id: string;
  name: string;
  api: string;
  provider: string;
  reasoning: boolean;
  input: ("text" | "image")[];
  contextWindow: number;
  maxTokens: number;
  /** Dollars for a million tokens. */
  cost: Tokens;
}
