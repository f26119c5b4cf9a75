// Finds what an approved call returned. It is stored only in the session that asked, so deleting
// that session deletes it too.
import type { Message, UserMessage } from "../../../../src/core/model.ts";
import type { App } from "../../base/app.ts";
import { shortId } from "./held.ts";

export const ANSWER_TAG = "answer-from-owner";
/** In the note that wakes the session, the output follows a line such as "The call has run:". */
const OUTPUT = new RegExp(`^The call [^\\n]*:\\n?(.*)\\n</${ANSWER_TAG}>$`, "ms");

export async function callOutput(
  { inbox, storage: { sessions } }: Pick<App, "inbox" | "storage">,
  request: string,
  session: string,
): Promise<string | undefined> {
  // The inbox is read first, since a message moves from there to the session.
  const waiting = (await inbox.waiting()).filter(({ data }) => data.session === session);
  const messages: UserMessage[] = waiting.map(({ data }) => data.message);
  const { entries = [] } = (await sessions.has(session)) ? await sessions.read(session) : {};
  for (const entry of entries) {
    if (entry.type === "message" && entry.message.role === "user") messages.push(entry.message);
  }
  return outputIn(noteOn(request, messages) ?? "");
}

/** The note that told a session how a request had ended. */
export function noteOn(request: string, messages: Message[]): string | undefined {
  const opening = `<${ANSWER_TAG} request="${shortId(request)}"`;
  const notes = messages.flatMap((message) => (message.role === "user" && message.notes) || []);
  return notes.findLast((note) => note.startsWith(opening));
}

export function outputIn(note: string): string | undefined {
  return OUTPUT.exec(note)?.[1];
}
