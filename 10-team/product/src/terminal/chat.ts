// The state of a terminal chat or of a `-p` run, and how both run a slash command.

import type { Outcome } from "../../../src/core/command.ts";
import type { AgentEvent } from "../../../src/core/events.ts";
import type { Inbox } from "../../../src/core/inbox.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Stopping } from "../base/stop/index.ts";
import type { Limits } from "../config/limits.ts";
import { typedIn, withPrompt } from "../core/message-text.ts";
import type { Commands } from "../engine/command-registry.ts";
import type { Send } from "../engine/turn.ts";
import { showNotice } from "./notices.ts";
import type { Screen } from "./screen.ts";
import type { Terminal } from "./terminal.ts";

export interface Chat {
  /** Replaced when a command, such as /clear, switches sessions. */
  session: Session;
  send: Send;
  inbox: Inbox;
  commands: Commands;
  terminal: Terminal;
  workspace: string;
  limits: Limits;
  stopping: Stopping;
  now(): Date;
  /** A first message, from the command line. */
  opening?: UserMessage;
  /** Set by /exit. */
  leaving?: boolean;
  /** Set when a message or a command fails. */
  failed?: boolean;
  /** Loads slow libraries while the user types. */
  warmUp(): void;
}

/** Runs `typed` if it is a slash command. The result's `message`, if any, goes to the model. */
export async function runCommand(
  typed: UserMessage,
  chat: Chat,
  signal: AbortSignal,
  format?: (text: string) => string,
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
  showOutcome(terminal.screen, outcome, format);
  if (outcome.prompt === undefined) return outcome;
  return { ...outcome, message: withPrompt(typed, outcome.prompt) };
}

export function showOutcome(screen: Screen, outcome: Outcome, format = (text: string) => text) {
  if (outcome.text && outcome.failed) screen.note(outcome.text, "error");
  else if (outcome.text) screen.write(`${format(outcome.text)}\n`);
}
