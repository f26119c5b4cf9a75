// What a program can do with a session. These names are kept in every later release.

import type { Writable } from "node:stream";
import type { ExtensionError } from "../base/extensions/types.ts";
import type { ModelCallWatcher } from "../base/usage/watch.ts";
import type { Dialogs } from "../compat/dialogs.ts";
import type { SessionView } from "../compat/pi-session.ts";
import type { ToolDefinition } from "../compat/pi-tools.ts";
import type * as Pi from "../compat/pi-types.ts";

export interface CreateAgentSessionOptions extends ModelCallWatcher {
  /** Where tools work. Default: the current folder. */
  cwd?: string;
  /** Where config, agents and sessions are kept. Default: as for the `brine` command. */
  workspace?: string;
  agent?: string;
  /** `[provider/]id[:level]`, or one of `getAvailableModels()`. */
  model?: string | { provider?: string; id: string };
  apiKey?: string;
  thinkingLevel?: Pi.ThinkingLevel;
  /** In place of the agent's own prompt. Context files and the list of skills still follow it. */
  systemPrompt?: string;
  /** The only built-in tools to offer. */
  tools?: string[];
  customTools?: ToolDefinition[];
  /** Extensions and packages for this session, as for `-e`. */
  extensions?: string[];
  sessionManager?: SessionView;
  /** Overrides config.user.yaml, and has the same keys. */
  config?: Record<string, unknown>;
  /** Use the practice model, which needs no key. */
  practice?: boolean;
  /** Whether to use the settings, skills and extensions of the project in `cwd`. */
  trust?: boolean;
  /** Without this there is nobody to ask, so a tool call that needs consent is refused. */
  ui?: Dialogs;
  /** In place of `process.env`, for keys, for `${NAME}` and for shell commands. */
  env?: Record<string, string | undefined>;
  /** Where warnings go. Default: `process.stderr`. */
  stderr?: Writable;
  /** The clock by which the agent tells the time. Waits and time-outs keep to the real one. */
  now?(): Date;
}

export type Queued = { steering: string[]; followUp: string[] };
export type Disposition = "started" | "queued" | "handled";
export type SteeringMode = "all" | "one-at-a-time";

export type AgentSessionEvent =
  | Pi.PiEvent
  | ExtensionError
  /** Nothing is running or waiting any more. */
  | { type: "agent_settled"; aborted: boolean }
  | ({ type: "queue_update" } & Queued)
  | { type: "session_info_changed"; name?: string }
  | { type: "thinking_level_changed"; level: Pi.ThinkingLevel }
  /** What a slash command says. `draft` is a message that it offers for editing. */
  | { type: "command_result"; text: string; draft?: string }
  /** A message was accepted and then failed, other than in a call to the model. */
  | { type: "error"; errorMessage: string };

export interface PromptOptions {
  images?: Pi.ImageContent[];
  /** What to do with the message if the agent is busy. Without this, it is then refused. */
  streamingBehavior?: "steer" | "followUp";
  /** False sends a line that starts with a slash to the model as it is. */
  expandPromptTemplates?: boolean;
  /** The turn lasts until the helpers that it started have finished too, as with `-p`. */
  waitForHelpers?: boolean;
  /** Called once the message has been accepted, before any event of its turn. */
  preflightResult?(disposition: Disposition): void;
}

export interface SessionStats {
  sessionFile?: string;
  sessionId: string;
  userMessages: number;
  assistantMessages: number;
  toolCalls: number;
  toolResults: number;
  totalMessages: number;
  tokens: Pi.Tokens & { total: number };
  cost: number;
  contextUsage: { tokens: number; contextWindow: number; percent: number };
}

export interface CommandInfo {
  name: string;
  description: string;
  /** Brine's own commands are not listed. `/help` has them. */
  source: "extension" | "prompt" | "skill";
}

export interface AgentSession extends AsyncDisposable {
  /** Resolves when the agent is idle again, or at once if the message is queued. */
  prompt(text: string, options?: PromptOptions): Promise<void>;
  /** Joins the turn under way after its current tool calls, or else starts one. */
  steer(text: string, images?: Pi.ImageContent[]): Promise<Disposition>;
  /** Gets a turn of its own, once nothing else is waiting. */
  followUp(text: string, images?: Pi.ImageContent[]): Promise<Disposition>;
  /** Returns a function that unsubscribes. The subscription survives a change of session. */
  subscribe(listener: (event: AgentSessionEvent) => void): () => void;
  /** Stops the turn under way, and resolves when idle. Queued messages still run. */
  abort(): Promise<void>;
  waitForIdle(): Promise<void>;
  clearQueue(): Queued;
  /** Stops everything, background jobs too, and closes the session. */
  dispose(): Promise<void>;

  newSession(options?: { parentSession?: string }): Promise<{ cancelled: boolean }>;
  /** Takes a path, an id, the start of an id, or a name. */
  switchSession(sessionPath: string): Promise<{ cancelled: boolean }>;
  /** Continues in a copy that ends just before one of the user's messages, or "at" any entry. */
  fork(
    entryId: string,
    options?: { position?: "before" | "at" },
  ): Promise<{ cancelled: boolean; selectedText?: string }>;
  compact(customInstructions?: string): Promise<Pi.CompactionResult>;
  /** Runs a tool once no turn is under way. The call and its result are not shown to the model. */
  callTool(name: string, input?: object): Promise<Pi.AgentToolResult>;
  /** Returns the path of the file. */
  exportToHtml(outputPath?: string): Promise<string>;

  setSessionName(name: string): Promise<void>;
  setModel(model: string | { provider?: string; id: string }): Promise<void>;
  setThinkingLevel(level: Pi.ThinkingLevel): Promise<void>;
  setSteeringMode(mode: SteeringMode): void;
  setAutoCompactionEnabled(enabled: boolean): void;
  setAutoRetryEnabled(enabled: boolean): void;

  getLastAssistantText(): string | undefined;
  getUserMessagesForForking(): { entryId: string; text: string }[];
  getSessionStats(): SessionStats;
  getActiveToolNames(): string[];
  getAvailableModels(): Pi.ModelInfo[];
  getCommands(): CommandInfo[];
  getSkills(): { name: string; description: string; filePath: string }[];
  getPrompts(): { name: string; description: string; argumentHint?: string }[];
  getAgentsFiles(): { path: string; content: string }[];

  readonly sessionManager: SessionView;
  readonly sessionId: string;
  readonly sessionFile: string | undefined;
  readonly sessionName: string | undefined;
  /** What the model sees: after a compaction, the summary and what was kept. */
  readonly messages: Pi.AgentMessage[];
  readonly systemPrompt: string;
  readonly model: Pi.ModelInfo;
  /** Undefined while it is left to the model. */
  readonly thinkingLevel: Pi.ThinkingLevel | undefined;
  readonly steeringMode: SteeringMode;
  readonly autoCompactionEnabled: boolean;
  readonly isStreaming: boolean;
  readonly isCompacting: boolean;
  readonly pendingMessageCount: number;
}
