// Runs a message that is a command, and does what its outcome says, in the terminal's own way.

import type { Outcome } from "../../../src/core/command.ts";
import type { AgentEvent } from "../../../src/core/events.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { typedIn } from "../core/message-text.ts";
import type { Commands } from "../engine/command-registry.ts";
import { showNotice } from "./notices.ts";
import type { Terminal } from "./terminal.ts";

/** Changes `chat.session` if told to. Returns the message for the model, if there still is one. */
export async function obey(
  typed: UserMessage,
  chat: { session: Session; commands: Commands; terminal: Terminal },
  signal: AbortSignal,
  format = (text: string) => text,
): Promise<Outcome & { message?: UserMessage }> {
  const { session, commands, terminal } = chat;
  const emit = (event: AgentEvent) => showNotice(terminal.screen, event);
  const outcome = await commands.dispatch(typedIn(typed), session, {
    sender: TERMINAL,
    ui: terminal.ui,
    emit,
    signal,
  });
  if (!outcome) return { message: typed };

  if (outcome.session) {
    chat.session = outcome.session;
    if (outcome.session.log !== session.log) await session.log.close();
  }
  if (outcome.text && outcome.failed) terminal.screen.note(outcome.text, "error");
  else if (outcome.text) terminal.screen.write(`${format(outcome.text)}\n`);
  if (outcome.prompt === undefined) return outcome;
  const prompt = [outcome.prompt].flat().map((text) => ({ type: "text", text }) as const);
  return { ...outcome, message: { ...typed, content: [...typed.content.slice(0, -1), ...prompt] } };
}
