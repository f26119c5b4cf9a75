// Answers read-only commands, such as /status, that are entered while a turn runs.
import { TERMINAL } from "../../../src/core/sender.ts";
import { typedIn } from "../core/message-text.ts";
import { dueLooks, type TurnClock } from "../engine/looking.ts";
import { type Chat, showOutcome } from "./chat.ts";
import type { Prompt } from "./prompt.ts";

export function terminalLooks(chat: Chat, prompt: Prompt) {
  const { inbox, commands, terminal } = chat;
  let turn: { clock: TurnClock; signal: AbortSignal } | undefined;
  let pass = Promise.resolve();

  async function answerDue(): Promise<void> {
    const waiting = await inbox.waiting(TERMINAL.conversation);
    for (const job of dueLooks(waiting, commands, chat.session.agent.id)) {
      // Ctrl-Q asks for it to wait. Ctrl-C has put it back in the editor.
      if (!turn || turn.signal.aborted || job.data.followUp) continue;
      const caller = { sender: TERMINAL, signal: turn.signal, turnStatus: turn.clock.describe() };
      prompt.echoWaiting(job.id);
      await inbox.drop(job);
      const outcome = await commands.look(typedIn(job.data.message), chat.session, caller);
      showOutcome(terminal.screen, outcome);
    }
  }

  function check(): void {
    pass = pass.then(answerDue).catch((error) => terminal.screen.error(error));
  }

  /** Dispose of the result when the turn is over. That waits for a command that has begun. */
  function during(clock: TurnClock, signal: AbortSignal): AsyncDisposable {
    turn = { clock, signal };
    check();
    return {
      async [Symbol.asyncDispose]() {
        turn = undefined;
        await pass;
      },
    };
  }

  return { check, during };
}
