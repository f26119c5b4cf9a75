// Opens the chat in which `init` and `doctor` test a model. It has the prompt, tools and provider of
// an ordinary chat, but it is not saved, and only the test tool may run.

import type { Llm } from "../../../../src/core/model.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Options } from "../arguments.ts";
import { createProbe } from "./probe.ts";

export type TestChat = Awaited<ReturnType<typeof openTestChat>>;

/** `llm`, if given, replaces the agent's own model. */
export async function openTestChat(
  given: Options,
  terminal: Terminal,
  signal: AbortSignal,
  llm?: Llm,
) {
  const options: Options = {
    ...given,
    command: "chat",
    isTest: true,
    print: true,
    session: false,
    // A fallback would hide a fault in the model that is being tested.
    llm: { ...given.llm, fallback_models: [] },
  };
  const probe = createProbe();
  await using opened = new AsyncDisposableStack();
  const app = await given.createApp?.(options, terminal, { features: [probe.feature] });
  if (!app) throw new Error("A test chat can be opened only from the command line.");
  opened.defer(app.stop);
  const created = await app.sessions.create(options.agent);
  const session = llm ? created.withAgent({ ...created.agent, llm, llmWith: () => llm }) : created;
  opened.defer(() => session.log.close());
  await app.extensions.enter(session, signal);
  await app.engine.hooks().ready(signal);

  const held = opened.move();
  return {
    session,
    /** Sends one message. Throws only if the person interrupts. */
    ask: probe.asker((message, caller) => app.engine.send(session, message, caller), signal),
    /** The system prompt and the tools, as the first request will have them. */
    request: () => app.engine.turnFor(session, { sender: TERMINAL, signal, emit() {} }).request(),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
