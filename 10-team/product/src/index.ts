// The SDK. Whatever is exported here is kept in every later release.
// Imported for its side effect, which keeps what it adds in the SDK's type declarations.
import "./core/kernel-types.ts";
import type { Options } from "./cli/arguments.ts";
import type { PiEvent } from "./compat/pi-types.ts";
import type { Host } from "./lib/host.ts";
import { prepare } from "./sdk/options.ts";
import { embed } from "./sdk/session.ts";
import type { AgentSession, CreateAgentSessionOptions } from "./sdk/types.ts";
import { quietHost } from "./terminal/quiet.ts";
import { Terminal } from "./terminal/terminal.ts";

export type { ExtensionEvent } from "./base/extensions/events.ts";
export type {
  ExtensionAPI,
  ExtensionCommand,
  ExtensionCommandContext,
  ExtensionContext,
  ExtensionFactory,
  ExtensionTool,
} from "./base/extensions/types.ts";
export type { FinishedModelCall, ModelCall } from "./base/usage/watch.ts";
export { defineTool, type ToolDefinition } from "./compat/pi-tools.ts";
export type {
  AgentMessage,
  AgentToolResult,
  ImageContent,
  ModelInfo,
  SessionEntry,
  ThinkingLevel,
} from "./compat/pi-types.ts";
export { type SessionInfo, SessionManager } from "./sdk/session-manager.ts";
export type {
  AgentSession,
  AgentSessionEvent,
  CreateAgentSessionOptions,
  PromptOptions,
} from "./sdk/types.ts";

/** The result is the session, and also has it as `session`, which is how Pi returns it. */
export async function createAgentSession(
  given: CreateAgentSessionOptions = {},
): Promise<AgentSession & { session: AgentSession }> {
  const emit = (event: PiEvent) => chat.emit(event);
  const { options, added, host, manager } = await prepare(given, emit);
  const { chat, session, begin } = await embed(options, host, added, given.ui);
  manager.opened = session.sessionManager;
  await begin();
  return Object.assign(session, { session });
}

/** Answers one message on stdout, as `brine -p` does. Resolves to the exit code. */
export function runPrintMode(
  given: CreateAgentSessionOptions,
  { initialMessage, mode = "text" }: { initialMessage: string; mode?: "text" | "json" },
): Promise<number> {
  // The program's own stdin must not become part of the message.
  const host = Object.assign(quietHost(process), {
    stdout: process.stdout,
    on: process.on.bind(process),
    off: process.off.bind(process),
  });
  return runFrontEnd(given, { print: true, mode, message: initialMessage }, host);
}

/** Speaks JSON lines on stdin and stdout, as `brine --mode rpc` does. Resolves to the exit code. */
export function runRpcMode(given: CreateAgentSessionOptions = {}): Promise<number> {
  return runFrontEnd(given, { mode: "rpc" });
}

/** The chat in the terminal, as `brine` opens it. */
export class InteractiveMode {
  readonly #given: CreateAgentSessionOptions;
  readonly #message: string;

  constructor(given: CreateAgentSessionOptions = {}, { initialMessage = "" } = {}) {
    this.#given = given;
    this.#message = initialMessage;
  }

  /** Resolves to the exit code when the user leaves. */
  run(): Promise<number> {
    return runFrontEnd(this.#given, { message: this.#message });
  }
}

async function runFrontEnd(
  given: CreateAgentSessionOptions,
  flags: Partial<Options>,
  host: Host = process,
): Promise<number> {
  if (given.env || given.stderr) {
    throw new Error("A front end uses the process's own env and stderr. Leave those options out.");
  }
  const { run } = await import("./main.ts");
  const { options, added } = await prepare(given);
  const terminal = new Terminal(host);
  return await run({ ...options, ...flags }, terminal, added).finally(() => terminal.close());
}
