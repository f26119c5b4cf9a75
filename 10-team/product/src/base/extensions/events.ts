// The events that an extension can handle: what each is given, and what it may return.
import * as z from "zod";
import type * as Pi from "../../compat/pi-types.ts";
import type { CompactionReason } from "../../core/kernel-types.ts";

type From<Type> = Omit<Extract<Pi.PiEvent, { type: Type }>, "type">;
type Compacting = { reason: CompactionReason; willRetry: boolean };
/** For `tool_call`, a change to `input` is a change to the call. */
type Call = { toolName: string; toolCallId: string; input: Record<string, unknown> };
export type Move = "new" | "resume" | "fork";

export interface Events {
  project_trust: { cwd: string };
  resources_discover: { cwd: string; reason: "startup" | "reload" };
  input: {
    text: string;
    images: Pi.ImageContent[];
    source: "interactive" | "rpc" | "extension";
    streamingBehavior?: "steer";
  };
  before_agent_start: { prompt: string; images: Pi.ImageContent[]; systemPrompt: string };
  agent_start: object;
  agent_end: From<"agent_end">;
  agent_settled: { aborted: boolean };
  turn_start: { turnIndex: number; timestamp: number };
  turn_end: From<"turn_end"> & { turnIndex: number };
  message_start: From<"message_start">;
  message_update: From<"message_update">;
  message_end: From<"message_end">;
  context: { messages: Pi.AgentMessage[] };
  before_provider_headers: { headers: Record<string, string | null> };
  before_provider_request: { payload: Record<string, unknown> };
  after_provider_response: { status: number; headers: Record<string, string> };
  tool_call: Call;
  tool_result: Call & Pi.AgentToolResult;
  tool_execution_start: From<"tool_execution_start">;
  tool_execution_update: From<"tool_execution_update">;
  tool_execution_end: From<"tool_execution_end">;
  session_start: { reason: "startup" | "reload" | Move; previousSessionFile?: string };
  session_shutdown: { reason: "quit" | "reload" | Move };
  session_before_switch: { reason: "new" | "resume"; targetSessionFile?: string };
  session_before_fork: { entryId: string; position: "before" | "at" };
  session_before_compact: Compacting & {
    preparation: {
      firstKeptEntryId: string;
      messagesToSummarize: Pi.AgentMessage[];
      turnPrefixMessages: Pi.AgentMessage[];
      tokensBefore: number;
      previousSummary?: string;
    };
    branchEntries: Pi.SessionEntry[];
    customInstructions?: string;
    signal: AbortSignal;
  };
  session_compact: Compacting & { compactionEntry: Pi.SessionEntry; fromExtension: boolean };
  session_compact_failed: Compacting & { aborted: boolean; errorMessage?: string };
  session_before_tree: {
    preparation: {
      targetId: string;
      oldLeafId: string | null;
      commonAncestorId: string | null;
      entriesToSummarize: Pi.SessionEntry[];
      userWantsSummary: boolean;
    };
    signal: AbortSignal;
  };
  session_tree: {
    newLeafId: string | null;
    oldLeafId: string | null;
    summaryEntry?: Pi.SessionEntry;
  };
  session_info_changed: { name?: string };
  model_select: { model: Pi.ModelInfo; previousModel: Pi.ModelInfo; source: "set" };
  thinking_level_select: { level?: Pi.ThinkingLevel; previousLevel?: Pi.ThinkingLevel };
}

const paths = z.array(z.string()).optional();
const cancel = z.boolean().optional();
const summary = z.string().regex(/\S/, "must not be blank");
const image = z.object({ type: z.literal("image"), data: z.string(), mimeType: z.string() });
const blocks = z.array(z.union([z.object({ type: z.literal("text"), text: z.string() }), image]));
export const content = z.union([z.string(), blocks]);
const message = z.custom<Pi.AgentMessage>((given) => typeof Object(given).role === "string");

/** The schema of each event's result. Null means that the event can only be observed. */
export const RESULTS = {
  project_trust: z.object({
    trusted: z.enum(["yes", "no", "undecided"]),
    remember: z.boolean().optional(),
  }),
  resources_discover: z.object({ skillPaths: paths, promptPaths: paths, themePaths: paths }),
  input: z.object({
    action: z.enum(["continue", "transform", "handled"]),
    text: z.string().optional(),
    images: z.array(image).optional(),
  }),
  before_agent_start: z.object({
    systemPrompt: z.string().optional(),
    message: z.looseObject({ content }).optional(),
  }),
  agent_start: null,
  agent_end: null,
  agent_settled: null,
  turn_start: null,
  turn_end: null,
  message_start: null,
  message_update: null,
  message_end: z.object({ message: message.optional() }),
  context: z.object({ messages: z.array(message).optional() }),
  before_provider_headers: null,
  before_provider_request: z.record(z.string(), z.unknown()),
  after_provider_response: null,
  tool_call: z.object({ block: z.boolean().optional(), reason: z.string().optional() }),
  tool_result: z.object({ content: blocks, details: z.unknown(), isError: z.boolean() }).partial(),
  tool_execution_start: null,
  tool_execution_update: null,
  tool_execution_end: null,
  session_start: null,
  session_shutdown: null,
  session_before_switch: z.object({ cancel }),
  session_before_fork: z.object({ cancel }),
  session_before_compact: z.object({
    cancel,
    compaction: z.looseObject({ summary, firstKeptEntryId: z.string().optional() }).optional(),
  }),
  session_compact: null,
  session_compact_failed: null,
  session_before_tree: z.object({
    cancel,
    summary: z.looseObject({ summary }).optional(),
    customInstructions: z.string().optional(),
    label: z.string().optional(),
  }),
  session_tree: null,
  session_info_changed: null,
  model_select: null,
  thinking_level_select: null,
} satisfies Record<keyof Events, z.ZodType | null>;

export type EventName = keyof Events;
export type ExtensionEvent<Name extends EventName = EventName> = {
  [Each in Name]: { type: Each } & Events[Each];
}[Name];
export type ResultOf<Name extends EventName> = (typeof RESULTS)[Name] extends z.ZodType
  ? z.infer<(typeof RESULTS)[Name]>
  : unknown;
