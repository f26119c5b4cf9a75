// A tool is plain data. The model sees its name, description and input; `run` stays with us.
import type * as z from "zod";
import type { ResultBlock } from "./model.ts";
import type { Role, Sender } from "./sender.ts";
import type { Session } from "./session.ts";
import type { Ui } from "./ui.ts";

export interface Tool<Input = unknown> {
  name: string;
  /** A name that stands for it and others like it, in permissions and in lists of tools. */
  group?: string;
  description: string;
  input: z.ZodType<Input>;
  /** It changes nothing, so it may run alongside others like it. */
  readOnly?: boolean;
  /** It needs a person's consent, unless the config says otherwise. */
  asks?: boolean;
  /** The least role that may use it. Without this, plain users may not. */
  role?: Role;
  /** Whether a session gets it at all. Without this, every session does. */
  offeredTo?(session: Session, sender: Sender): boolean;
  /** To fail, throw: the model is sent the message, so say what to do instead. */
  run(input: Input, context: ToolContext): Promise<string | ToolResult>;
}

export interface ToolContext {
  /** Whoever started the turn. The tool acts with their authority. */
  sender: Sender;
  session: Session;
  signal: AbortSignal;
  /** Absent when nobody is there to ask. */
  ui?: Ui;
}

export interface ToolResult {
  content: ResultBlock[];
  isError?: boolean;
  /** For the person. The model is not sent this. */
  details?: { diff?: unknown };
}

/** A call whose input has been checked against the tool's schema. */
export interface ToolCall {
  id: string;
  tool: Tool;
  input: unknown;
  /** The owner has said yes to this very call. */
  approved?: boolean;
}

export type RunTool = (call: ToolCall, context: ToolContext) => Promise<ToolResult>;

/** Does nothing, but lets TypeScript infer the input of `run` from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export function textResult(text: string): ToolResult {
  return { content: [{ type: "text", text }] };
}
