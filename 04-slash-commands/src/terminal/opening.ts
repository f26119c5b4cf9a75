// The message that is given on the command line: what was piped in, the @files, then the words.
import { attachment } from "../core/attachments.ts";
import type { Limits } from "../core/limits.ts";
import type { UserBlock, UserMessage } from "../core/model.ts";
import { tooLarge } from "../lib/text.ts";

export async function openingMessage(
  given: { piped?: string; files: string[]; message: string },
  limits: Limits,
): Promise<UserMessage | undefined> {
  if (Buffer.byteLength(given.message) > limits.message_bytes) {
    throw new Error(`${tooLarge("The message", limits.message_bytes)} Attach it with @file.`);
  }
  const content = textBlocks(given.piped ?? "");
  for (const file of given.files) content.push(await attachment(file, limits.attachment_bytes));
  content.push(...textBlocks(given.message));
  return content.length > 0 ? { role: "user", content } : undefined;
}

function textBlocks(text: string): UserBlock[] {
  return text.trim() ? [{ type: "text", text: text.trimEnd() }] : [];
}
