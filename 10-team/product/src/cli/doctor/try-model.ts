// The test call of `init` and `doctor --test`: one tool round, with no retry. It runs in a temporary
// workspace, so it has the default prompt and tools, and writes nothing to the user's.
import { EventEmitter } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import type { Llm } from "../../../../src/core/model.ts";
import { keyNameOf } from "../../core/providers.ts";
import type { Host } from "../../lib/host.ts";
import { Terminal } from "../../terminal/terminal.ts";
import type { Options } from "../arguments.ts";
import { tryToolRound } from "./live-model.ts";
import type { ChatOpener } from "./test-chat.ts";

/** Throws if the model does not call the test tool and read its result. */
export async function tryModel(
  openChat: ChatOpener,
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
  await using chat = await openChat(options, quietTerminal(terminal.host, options), signal, llm);
  const fault = await tryToolRound(chat);
  if (fault) throw new Error(fault);
}

/** Warnings about the temporary workspace would only mislead. A trace is still shown. */
function quietTerminal(host: Host, { trace, traceJson }: Options): Terminal {
  const nowhere = new PassThrough().resume();
  const streams = {
    stdin: Readable.from([]),
    stdout: nowhere,
    stderr: trace || traceJson ? host.stderr : nowhere,
  };
  const { argv, env, cwd, kill, exit } = host;
  return new Terminal(Object.assign(new EventEmitter(), streams, { argv, env, cwd, kill, exit }));
}
