// A chat for `init` and `doctor` to test a model in. It is built like any other, with the same
// prompt, tools and provider, but it is not saved and only the test tool runs.
import type { Llm } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import { createApp } from "../app.ts";
import type { Options } from "../cli/arguments.ts";
import { createProbe } from "../cli/doctor/probe.ts";
import type { OpenTestChat } from "../cli/doctor/test-chat.ts";
import type { Terminal } from "../terminal/terminal.ts";

export async function openTestChat(
  given: Options,
  terminal: Terminal,
  signal: AbortSignal,
  llm?: Llm,
): Promise<OpenTestChat> {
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
  const app = await createApp(options, terminal, { features: [probe.feature] });
  opened.defer(app.stop);
  const created = await app.sessions.create(options.agent);
  const session = llm ? created.withAgent({ ...created.agent, llm, llmWith: () => llm }) : created;
  opened.defer(() => session.log.close());
  await app.extensions.enter(session, signal);
  await app.engine.hooks().ready(signal);

  const held = opened.move();
  return {
    ...probe.chatOver(
      (message, caller) => app.engine.send(session, message, caller),
      session.llm,
      signal,
    ),
    session,
    request: () => app.engine.turnFor(session, { sender: TERMINAL, signal, emit() {} }).request(),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
