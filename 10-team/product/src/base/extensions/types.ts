// The types of the extension API. These names are kept in every later release.

import type { Role } from "../../../../src/core/sender.ts";
import type { SessionView } from "../../compat/pi-session.ts";
import type { ToolDefinition } from "../../compat/pi-tools.ts";
import type * as Pi from "../../compat/pi-types.ts";
import type { EventName, ExtensionEvent, ResultOf } from "./events.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: a handler may end with no `return`.
type Maybe<Result> = Result | void | Promise<Result | void>;

/** An extension's default export. */
export type ExtensionFactory = (brine: ExtensionAPI) => unknown;

export interface ExtensionAPI {
  on<Name extends EventName>(
    event: Name,
    handler: (event: ExtensionEvent<Name>, ctx: ExtensionContext) => Maybe<ResultOf<Name>>,
  ): void;
  registerTool<Input = Record<string, unknown>>(tool: ExtensionTool<Input>): void;
  registerCommand(name: string, command: ExtensionCommand): void;
  /** Sends to the session whose event, tool or command is being handled. */
  sendUserMessage(content: string | Pi.Content[], options?: SendOptions): void;
  /** Runs a program with no shell, and with no secret in its environment. */
  exec(program: string, args: string[], options?: ExecOptions): Promise<ExecResult>;
  getSessionName(): string | undefined;
  setSessionName(name: string): void;
  setLabel(entryId: string, label?: string): void;
}

export interface ExtensionTool<Input = unknown> extends ToolDefinition<Input, ExtensionContext> {
  /** The lowest role that may use it. Without this, plain users may not. */
  role?: Role;
  /** Lines for the system prompt, while the tool is offered. */
  promptGuidelines?: string[];
}

export interface ExtensionCommand {
  description?: string;
  /** The lowest role that may use it. Without this, plain users may not. */
  role?: Role;
  handler(args: string, ctx: ExtensionCommandContext): unknown;
}

export interface SendOptions {
  /** Whether it joins a turn under way, or waits for its own. Default: it waits. */
  deliverAs?: "steer" | "followUp";
  /** Whether a line that starts with a slash is run as a command. */
  expandPromptTemplates?: boolean;
}

export interface ExecOptions {
  cwd?: string;
  /** Written to the program's standard input. */
  input?: string;
  /** In milliseconds. */
  timeout?: number;
  signal?: AbortSignal;
}

export type ExecResult = { stdout: string; stderr: string; code: number; killed: boolean };
export type Mode = "tui" | "print" | "json" | "rpc" | "sdk" | "server";

export interface ExtensionContext {
  ui: ExtensionUI;
  /** Whether anyone is there to answer a question. */
  hasUI: boolean;
  mode: Mode;
  cwd: string;
  /** Aborted when the turn or the command is stopped. */
  signal: AbortSignal;
  /** Who started the turn or the command. */
  sender: { id: string; name: string; role: Role };
  readonly sessionManager: SessionView & {
    getLeafEntry(): Pi.SessionEntry | undefined;
    getLabel(entryId: string): string | undefined;
  };
  readonly model: Pi.ModelInfo;
  isIdle(): boolean;
  getSystemPrompt(): string;
}

export interface ExtensionCommandContext extends ExtensionContext {
  /** A command only runs between turns, so this resolves at once. */
  waitForIdle(): Promise<void>;
  newSession(options?: {
    parentSession?: string;
    setup?(sessionManager: { appendMessage(message: Pi.AgentMessage): void }): unknown;
    withSession?(ctx: ExtensionCommandContext & Pick<ExtensionAPI, "sendUserMessage">): unknown;
  }): Promise<{ cancelled: boolean }>;
}

/** `timeout` is in milliseconds. */
export type DialogOptions = { signal?: AbortSignal; timeout?: number };

/** With nobody to ask, a question has no answer, and `confirm` gives false. */
export interface ExtensionUI {
  confirm(title: string, message?: string, options?: DialogOptions): Promise<boolean>;
  select(title: string, choices: string[], options?: DialogOptions): Promise<string | undefined>;
  input(title: string, placeholder?: string, options?: DialogOptions): Promise<string | undefined>;
  notify(message: string, type?: "info" | "warning" | "error"): void;
  getEditorText(): string;
  setEditorText(text: string): void;
  pasteToEditor(text: string): void;
}

export interface ExtensionError {
  type: "extension_error";
  extensionPath: string;
  /** The event that it was handling, or "load". */
  event: string;
  error: string;
}
