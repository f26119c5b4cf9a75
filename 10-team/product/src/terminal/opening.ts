// The message that is given on the command line: what was piped in, the @files, then the words.

import type { UserBlock, UserMessage } from "../../../src/core/model.ts";
import type { Limits } from "../config/limits.ts";
import { attachment } from "../core/attachments.ts";
import { tooLarge } from "../lib/text.ts";

export async function openingMessage(
  given: { piped: string; files: string[]; message: string },
  limits: Limits,
): Promise<UserMessage | undefined> {
  if (Buffer.byteLength(given.message) > limits.message_bytes) {
    throw new Error(`${tooLarge("The message", limits.message_bytes)} Attach it with @file.`);
  }
  const content: UserBlock[] = given.piped.trim()
    ? [{ type: "text", text: given.piped.trimEnd() }]
    : [];
  for (const file of given.files) content.push(await attachment(file, limits.attachment_bytes));
  if (content.length === 0 && given.message.trim() === "") return undefined;
  // Even if there are none, the words come last, so that piped text is never taken for them.
  const message: UserMessage = {
    role: "user",
    content: [...content, { type: "text", text: given.message }],
  };
  // With words of its own beside it, what is piped in is something to work on, such as a page.
  const isMaterial = given.piped.trim() && given.message.trim();
  return isMaterial ? { ...message, outside: { source: "piped input" } } : message;
}
