// The chat in which `init` and `doctor` test a model. It needs the whole app, so main.ts passes it in.
import type { Llm, ModelRequest } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Options } from "../arguments.ts";
import type { TestChat } from "./probe.ts";

export interface OpenTestChat extends TestChat, AsyncDisposable {
  session: Session;
  /** The system prompt and the tools, as the first request will have them. */
  request(): ModelRequest;
}

/** `llm`, if given, takes the place of the agent's own model. */
export type ChatOpener = (
  options: Options,
  terminal: Terminal,
  signal: AbortSignal,
  llm?: Llm,
) => Promise<OpenTestChat>;
