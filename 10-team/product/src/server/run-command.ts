// Runs a slash command that came from a chat, and turns its outcome into a reply or a prompt.
import type { Caller } from "../../../src/core/loop.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { typedIn, withPrompt } from "../core/message-text.ts";
import type { Commands } from "../engine/command-registry.ts";
import { fenced } from "../lib/text.ts";
import type { Held } from "./conversations.ts";

interface Said {
  text: string;
  isCommandError?: boolean;
}

export type RunCommand = ReturnType<typeof commandRunner>;

export function commandRunner(commands: Commands) {
  /** Returns the command's answer, or else the message that is for the model. */
  return async (typed: UserMessage, held: Held, caller: Caller): Promise<Said | UserMessage> => {
    // A model may have written a job's text, and only a person may give a command.
    if (caller.sender.schedule) return typed;
    let happened = "Done.";
    let failure: string | undefined;
    const emit: Caller["emit"] = (event) => {
      if (event.type === "compaction_end") {
        happened = "Compacted.";
        failure = event.errorMessage;
      }
      caller.emit(event);
    };
    const asking = { ...caller, emit, messageId: typed.job };
    const outcome = await commands.dispatch(typedIn(typed), held.session, asking);
    if (!outcome) return typed;
    // Thrown, so that turns.ts hides the cause from plain users.
    if (failure) throw new Error(failure);

    await held.moveTo(outcome.session ?? held.session);
    if (outcome.prompt !== undefined) return withPrompt(typed, outcome.prompt);
    if (outcome.exit) return { text: "There is nothing to leave here. /clear starts afresh." };
    const draft = outcome.draft && `You had written:\n${outcome.draft}`;
    const text = [asMarkdown(outcome.text ?? happened), draft].filter(Boolean).join("\n\n");
    return { text, isCommandError: outcome.failed };
  };
}

/** A command lines its text up with spaces, which only a code block keeps. */
export function asMarkdown(text: string): string {
  return /\n| {2}/.test(text) ? fenced(text) : text;
}
