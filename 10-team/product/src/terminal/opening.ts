// The message that is given on the command line: what was piped in, the @files, then the words.

import type { UserBlock, UserMessage } from "../../../src/core/model.ts";
import type { Limits } from "../config/limits.ts";
import { attachment } from "../core/attachments.ts";
import type { Converter } from "../core/converter.ts";
import { tooLarge } from "../lib/text.ts";

export async function openingMessage(
  given: { piped: string; files: string[]; message: string },
  limits: Limits,
  converter?: Converter,
): Promise<UserMessage | undefined> {
  if (Buffer.byteLength(given.message) > limits.message_bytes) {
    throw new Error(`${tooLarge("The message", limits.message_bytes)} Attach it with @file.`);
  }
  const content: UserBlock[] = given.piped.trim()
    ? [{ type: "text", text: given.piped.trimEnd() }]
    : [];
  for (const file of given.files) {
    content.push(...(await attachment(file, limits.attachment_bytes, converter)));
  }
  if (content.length === 0 && given.message.trim() === "") return undefined;
  // The typed text is always the last block, even if empty, so piped text never runs as a command.
  const message: UserMessage = {
    role: "user",
    content: [...content, { type: "text", text: given.message }],
  };
  // Piped input that comes with an instruction is data, such as a web page, and is not trusted.
  const isMaterial = given.piped.trim() && given.message.trim();
  return isMaterial ? { ...message, outside: { source: "piped input" } } : message;
}
