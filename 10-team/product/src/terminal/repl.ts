// The chat loop: read a line, run a turn, show the reply, repeat.

import { userMessage } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import { problemWith } from "../core/message-text.ts";
import { showBanner } from "./banner.ts";
import { type Chat, runCommand } from "./chat.ts";
import { liveRenderer } from "./live-renderer.ts";
import { type Listener, steerableChat } from "./steering.ts";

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
  // A person has already seen any error. A script can only learn of it from the exit code.
  return chat.failed && !terminal.interactive ? 1 : 0;
}

async function respond(
  typed: UserMessage,
  chat: Chat,
  signal: AbortSignal,
  { send, ...listener }: Listener = { send: chat.send },
): Promise<void> {
  const { message, draft, exit, failed } = await runCommand(typed, chat, signal);
  const { session, terminal } = chat;
  chat.leaving = exit;
  terminal.draft ??= draft;
  chat.failed ||= failed;
  if (!message) return;

  using view = await liveRenderer(terminal.screen, session.agent);
  const { emit } = view;
  const reply = await send(session, message, {
    sender: TERMINAL,
    emit,
    signal,
    ui: terminal.ui,
    ...listener,
  });
  const problem = problemWith(reply);
  if (problem && !signal.aborted) throw new Error(problem);
}
