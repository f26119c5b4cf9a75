// Print mode, for scripts: one message in, the answer alone on stdout, and an honest exit code.

import type { AgentEvent } from "../../../src/core/events.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { answerOf } from "../core/answer.ts";
import { problemWith } from "../core/message-text.ts";
import { keyNameOf } from "../core/providers.ts";
import type { Commands } from "../engine/command-registry.ts";
import type { Send } from "../engine/turn.ts";
import { INTERRUPTED } from "../lib/errors.ts";
import { jsonForTerminal } from "../lib/json.ts";
import { showNotice } from "./notices.ts";
import { obey } from "./run-command.ts";
import type { Terminal } from "./terminal.ts";

interface Job {
  session: Session;
  send: Send;
  commands: Commands;
  terminal: Terminal;
  opening?: UserMessage;
}

export async function print(job: Job, flags: { mode?: string; practice?: boolean }) {
  const { terminal, opening } = job;
  const json = flags.mode === "json";
  if (!opening) throw new Error('There is no message. Give one, as in -p "hello", or pipe one in.');
  const { message, failed } = await terminal.untilInterrupted((signal) =>
    obey(opening, job, signal, (text) =>
      json ? jsonForTerminal({ type: "command_result", text }) : text,
    ),
  );
  if (!message) return failed ? 1 : 0;
  const { session } = job;
  // A script would take the practice model's report for an answer.
  if (session.llm.provider === "practice" && !flags.practice) {
    throw new Error(
      `There is no API key. Set ${keyNameOf(session.llm.wanted)}, or pass --practice.`,
    );
  }

  function emit(event: AgentEvent | Session["log"]["header"]): void {
    if (json) terminal.screen.write(`${jsonForTerminal(event)}\n`);
    else if (event.type !== "session") showNotice(terminal.screen, event);
  }
  emit(session.log.header);
  const reply = await terminal.untilInterrupted((signal) =>
    job.send(session, message, { sender: TERMINAL, emit, signal }),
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
