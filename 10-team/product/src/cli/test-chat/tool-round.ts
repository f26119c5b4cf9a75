// Tests that a model can call a tool and read its result.

import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Llm } from "../../../../src/core/model.ts";
import { keyNameOf } from "../../core/providers.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import { quietHost } from "../../terminal/quiet.ts";
import { Terminal } from "../../terminal/terminal.ts";
import type { Options } from "../arguments.ts";
import { openTestChat } from "./open.ts";
import { type TestTurn, TOOL_NAME } from "./probe.ts";

export const TOOL_REQUEST = `This is a test. Call ${TOOL_NAME} with the word "brine", and use no other tool. Then reply with the code that it returns.`;

/**
 * The test call of `init` and `doctor --test`, with no retry. Throws if it fails. It runs in a temporary
 * workspace, so it has the default prompt and tools, and writes nothing to the user's workspace.
 */
export async function tryModel(
  llm: Llm,
  given: Options,
  terminal: Terminal,
  signal: AbortSignal = new AbortController().signal,
): Promise<void> {
  if (llm.provider === "practice") {
    throw new Error(`There is no API key. Set ${keyNameOf(llm.wanted)}.`);
  }
  using folder = mkdtempDisposableSync(join(tmpdir(), "brine-test-"));
  const options: Options = {
    ...given,
    workspace: folder.path,
    cwd: join(folder.path, "files"),
    retry: false,
    // These may name what only the user's workspace has.
    agent: undefined,
    tools: undefined,
    extensions: [],
    llm: {},
  };
  const host = quietHost(terminal.host);
  // Warnings about the temporary workspace would only mislead, so stderr is kept only for a trace.
  if (!options.trace && !options.traceJson) host.stderr = host.stdout;
  await using chat = await openTestChat(options, new Terminal(host), signal, llm);
  const turn = await chat.ask(TOOL_REQUEST);
  const fault = turn.error ?? toolFault(turn);
  if (fault) throw new Error(fault);
}

/** What is wrong with the model's answer to TOOL_REQUEST, if anything. */
export function toolFault({ code, text }: TestTurn): string | undefined {
  if (code && text.replace(/\D/g, "").includes(code)) return undefined;
  const fault = code
    ? "called the test tool, but did not repeat its result. It said"
    : "did not call the test tool, and said";
  const advice = `${NAME} needs a model and a server that support tool calls.`;
  return `The model ${fault} "${excerpt(text, 120)}". ${advice}`;
}
