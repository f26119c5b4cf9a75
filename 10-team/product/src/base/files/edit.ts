// Edits a file so that every byte outside the change is kept. Refuses if that is not possible.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { type ToolResult, textResult } from "../../../../src/core/tool.ts";
import type { Limits } from "../../config/limits.ts";
import { checkFile, isBinary } from "../../lib/plain-file.ts";
import { count } from "../../lib/text.ts";
import { unicodeEncoding } from "../../lib/text-file.ts";
import { type Edit, replaceText, withLineFeeds } from "./replace.ts";

/** The file's new content, and how to report the edit once that has been saved. */
export async function prepareEdit(file: string, given: Edit, limits: Limits) {
  checkFile(file, given.path, limits.attachment_bytes);
  const bytes = readFileSync(file);
  const { text: before, encode, isOtherEncoding } = decodeLosslessly(bytes);
  if (isBinary(bytes) || !encode(before).equals(bytes)) {
    throw new Error(`${given.path} is not text, so it cannot be edited.`);
  }

  const isExact = withLineFeeds(before).includes(withLineFeeds(given.old_text));
  const { edit, remark } = isExact
    ? { edit: given, remark: "" }
    : (await import("./respell.ts")).respelled(before, given);
  const { text: after, inserted, matches } = replaceText(before, edit, limits.attachment_bytes);
  if (isOtherEncoding && /\P{ASCII}/u.test(inserted)) {
    throw new Error(`${edit.path} is not in UTF-8, so only ASCII can be added. Convert it first.`);
  }

  async function report(): Promise<ToolResult> {
    const summary = `Replaced ${count(matches, "passage")} in ${edit.path}. ${remark}`.trim();
    return { ...textResult(summary), details: { diff: await diffOf(before, after) } };
  }
  return { content: encode(after), report };
}

function decodeLosslessly(bytes: Buffer) {
  const found = unicodeEncoding(bytes);
  // Latin-1 gives each byte a character of its own, so it carries any encoding through unharmed.
  const isOtherEncoding = found === "utf-8" && !isUtf8(bytes);
  const encoding = found === "utf-8" ? (isOtherEncoding ? "latin1" : "utf8") : "utf16le";
  const swapped = found === "utf-16be" && bytes.length % 2 === 0;
  const littleEndian = (buffer: Buffer) => (swapped ? Buffer.from(buffer).swap16() : buffer);
  return {
    text: littleEndian(bytes).toString(encoding),
    encode: (text: string) => littleEndian(Buffer.from(text, encoding)),
    isOtherEncoding,
  };
}

/** Undefined for a change so large that nobody would read its diff. */
async function diffOf(before: string, after: string): Promise<string | undefined> {
  const { structuredPatch } = await import("diff");
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: 400 });
  const lines = patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
  return lines?.filter((line) => !line.startsWith("\\")).join("\n");
}
