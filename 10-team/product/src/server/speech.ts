// Puts speech into a message. What the sender spoke counts as typed, but is never a command.
import { envelope } from "../../../src/core/envelope.ts";
import { withNote } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import type { Sender } from "../../../src/core/sender.ts";
import { asSpoken, joinTexts } from "../base/channels/content.ts";
import type { RemoteFile } from "../core/channel.ts";
import { typedIn } from "../core/message-text.ts";

/** A file that came in a chat, and that may hold speech. */
export interface Recording extends Pick<RemoteFile, "name" | "voice" | "seconds"> {
  bytes: Buffer;
  /** How often the server has died while it read this file's message. */
  crashes: number;
}

declare module "../../../src/core/feature.ts" {
  interface Feature {
    /** Returns the words in a file, or undefined if it is not audio. The sender is shown any error. */
    transcribe?(file: Recording, sender: Sender, signal: AbortSignal): Promise<string | undefined>;
  }
}

export const SPOKEN_NOTE = envelope(
  "spoken-message",
  "The sender spoke this, and a machine transcribed it. Names and numbers may be misheard.",
);

/** Adds a transcript to the typed words, after any caption. */
export function withSpeech(message: UserMessage, transcript: string): UserMessage {
  const text = joinTexts([typedIn(message), asSpoken(transcript)]);
  const content = [...message.content.slice(0, -1), { type: "text", text } as const];
  const spoken = { ...message, content };
  return message.notes?.includes(SPOKEN_NOTE) ? spoken : withNote(spoken, SPOKEN_NOTE);
}
