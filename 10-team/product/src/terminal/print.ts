// Print mode, for scripts: sends one message, prints only the answer, and exits non-zero on
// failure.

import type { AgentEvent } from "../../../src/core/events.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { answerOf } from "../core/answer.ts";
import { problemWith } from "../core/message-text.ts";
import { keyNameOf } from "../core/providers.ts";
import { INTERRUPTED } from "../lib/errors.ts";
import { jsonForTerminal } from "../lib/json.ts";
import { type Chat, runCommand } from "./chat.ts";
import { showNotice } from "./notices.ts";

export async function print(chat: Chat, flags: { mode?: string; practice?: boolean }) {
  const { terminal, opening } = chat;
  const json = flags.mode === "json";
  if (!opening) throw new Error('There is no message. Give one, as in -p "hello", or pipe one in.');
  const { message, failed } = await terminal.untilInterrupted((signal) =>
    runCommand(opening, chat, signal, (text) =>
      json ? jsonForTerminal({ type: "command_result", text }) : text,
    ),
  );
  if (!message) return failed ? 1 : 0;
  const { session } = chat;
  // A script would mistake the practice model's report for a real answer.
  if (session.llm.provider === "practice" && !flags.practice) {
    throw new Error(
      `There is no API key. Set ${keyNameOf(session.llm.wanted)}, or pass --practice.`,
    );
  }

  function emit(event: AgentEvent | Session["log"]["header"]): void {
    // A script gets the output once, in the call's result.
    if (event.type === "tool_execution_update") return;
    if (json) terminal.screen.write(`${jsonForTerminal(event)}\n`);
    else if (event.type !== "session") showNotice(terminal.screen, event);
  }
  emit(session.log.header);
  const reply = await terminal.untilInterrupted((signal) =>
    chat.send(session, message, { sender: TERMINAL, emit, signal }),
  );

  const problem = problemWith(reply);
  if (!json && (!problem || reply.stopReason === "max_tokens")) {
    terminal.screen.write(answerOf(reply));
    terminal.screen.endLine();
  }
  if (!problem) return 0;
  terminal.screen.note(problem, "error");
  return reply.stopReason === "aborted" ? INTERRUPTED : 1;
}
