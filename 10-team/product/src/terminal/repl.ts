// The chat: read a line, run a turn, show it, and go round again.

import type { Inbox } from "../../../src/core/inbox.ts";
import { userMessage } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Stopping } from "../base/stop/index.ts";
import type { Limits } from "../config/limits.ts";
import { problemWith } from "../core/message-text.ts";
import type { Commands } from "../engine/command-registry.ts";
import type { Send } from "../engine/turn.ts";
import { showBanner } from "./banner.ts";
import { livelyRenderer } from "./live-renderer.ts";
import { obey } from "./run-command.ts";
import { type Listener, steerableChat } from "./steering.ts";
import type { Terminal } from "./terminal.ts";

interface Chat {
  session: Session;
  send: Send;
  inbox: Inbox;
  commands: Commands;
  terminal: Terminal;
  workspace: string;
  limits: Limits;
  stopping: Stopping;
  /** A first message, from the command line. */
  opening?: UserMessage;
  leaving?: boolean;
  failed?: boolean;
  /** Slow preparations, to be done while the user types. */
  warmUp(): void;
}

/** Returns the exit code. */
export async function repl(chat: Chat): Promise<number> {
  const { terminal } = chat;
  showBanner(chat.session, chat.workspace, terminal);
  setImmediate(chat.warmUp);
  if (terminal.editorFor) {
    await steerableChat(chat, (message, signal, listener) =>
      respond(message, chat, signal, listener),
    );
    return 0;
  }

  while (true) {
    try {
      const { opening } = chat;
      chat.opening = undefined;
      if (opening) await terminal.untilInterrupted((signal) => respond(opening, chat, signal));

      if (chat.leaving) break;
      const line = await terminal.readMessage(chat.limits.message_bytes);
      if (line === undefined || /^(quit|exit)$/i.test(line.trim())) break;
      if (line.trim() === "") continue;
      await terminal.untilInterrupted((signal) => respond(userMessage(line), chat, signal));
    } catch (error) {
      terminal.screen.error(error);
      chat.failed = true;
    }
  }
  // A person has seen a message fail and carried on. A script learns of it only from the code.
  return chat.failed && !terminal.interactive ? 1 : 0;
}

async function respond(
  typed: UserMessage,
  chat: Chat,
  signal: AbortSignal,
  listener?: Listener,
): Promise<void> {
  const { message, draft, exit, failed } = await obey(typed, chat, signal);
  const { session, terminal } = chat;
  chat.leaving = exit;
  terminal.draft ??= draft;
  chat.failed ||= failed;
  if (!message) return;

  using view = await livelyRenderer(terminal.screen, session.agent);
  const { emit } = view;
  const reply = await chat.send(session, message, {
    sender: TERMINAL,
    emit,
    signal,
    ui: terminal.ui,
    ...listener,
  });
  const problem = problemWith(reply);
  if (problem && !signal.aborted) throw new Error(problem);
}
