// Runs a message that is a command, and does what its outcome says, in the terminal's own way.
import type { Commands, Outcome } from "../core/command.ts";
import { textOf } from "../core/messages.ts";
import type { UserMessage } from "../core/model.ts";
import type { Session } from "../core/session.ts";
import type { Terminal } from "./terminal.ts";

/** Also returns the message to send to the model, if there still is one. */
export async function obey(
  typed: UserMessage,
  chat: { session: Session; commands: Commands; terminal: Terminal },
): Promise<Outcome & { message?: UserMessage }> {
  const { session, commands, terminal } = chat;
  const line = textOf({ content: typed.content.slice(-1) });
  const outcome = await commands.dispatch(line, session, terminal.ui);
  if (!outcome) return { message: typed };

  if (outcome.session) {
    chat.session = outcome.session;
    if (outcome.session.log !== session.log) await session.log.close();
  }
  if (outcome.text && outcome.failed) terminal.screen.note(outcome.text, "error");
  else if (outcome.text) terminal.screen.write(`${outcome.text}\n`);
  if (outcome.prompt === undefined) return outcome;
  const content = typed.content.with(-1, { type: "text", text: outcome.prompt });
  return { ...outcome, message: { ...typed, content } };
}
