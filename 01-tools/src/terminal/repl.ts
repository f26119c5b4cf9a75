// The chat: read a line, run a turn, show it, and go round again.
import type { Limits } from "../core/limits.ts";
import type { Send } from "../core/loop.ts";
import { problemWith, userMessage } from "../core/messages.ts";
import type { UserMessage } from "../core/model.ts";
import type { Session } from "../core/session.ts";
import { showBanner } from "./banner.ts";
import { renderer } from "./render.ts";
import type { Terminal } from "./terminal.ts";

interface Chat {
  session: Session;
  send: Send;
  terminal: Terminal;
  workspace: string;
  limits: Limits;
  /** Slow preparations, to be done while the user types. */
  warmUp(): Promise<unknown>;
}

/** Returns the exit code. */
export async function repl(chat: Chat): Promise<number> {
  const { terminal } = chat;
  let failed = false;
  showBanner(chat.session, chat.workspace, terminal);
  if (chat.session.agent.llm.provider !== "practice") setImmediate(chat.warmUp);

  while (true) {
    try {
      const line = await terminal.readMessage(chat.limits.message_bytes);
      if (line === undefined || /^(quit|exit)$/i.test(line.trim())) break;
      if (line.trim() === "") continue;
      await terminal.untilInterrupted((signal) => respond(userMessage(line), chat, signal));
    } catch (error) {
      terminal.screen.error(error);
      failed = true;
    }
  }
  // A person has seen a message fail and carried on. A script learns of it only from the code.
  return failed && !terminal.interactive ? 1 : 0;
}

async function respond(message: UserMessage, chat: Chat, signal: AbortSignal): Promise<void> {
  const { session, terminal } = chat;
  const emit = renderer(terminal.screen, session.agent);
  const reply = await chat.send(session, message, { emit, signal, ui: terminal.ui });
  const problem = problemWith(reply);
  if (problem && !signal.aborted) throw new Error(problem);
}
