// Reads part of a file for the model, holding no more of it in memory than the model will get.

import { createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { ToolResult } from "../../../../src/core/tool.ts";
import type { Limits } from "../../config/limits.ts";
import {
  type Converter,
  imageFor,
  moreNote,
  pictureBlocks,
  readableKinds,
} from "../../core/converter.ts";
import { firstPart, linesOf } from "../../lib/clip.ts";
import { imageType, MOST_IMAGE_BYTES } from "../../lib/image.ts";
import { checkFile, isBinary, readStart } from "../../lib/plain-file.ts";
import { count } from "../../lib/text.ts";
import { decodeStream } from "../../lib/text-file.ts";

const START_BYTES = 8192;

interface Part {
  path: string;
  offset?: number;
  limit?: number;
}

export async function readPart(
  file: string,
  { path, offset = 1, limit = Number.POSITIVE_INFINITY }: Part,
  { limits, converter, signal }: { limits: Limits; converter?: Converter; signal: AbortSignal },
): Promise<string | ToolResult> {
  checkFile(file, path);
  const start = readStart(file, START_BYTES);
  if (start.length === 0) return "(the file is empty)";

  async function wholeFile() {
    checkFile(file, path, converter ? limits.attachment_bytes : MOST_IMAGE_BYTES);
    return { name: path, bytes: await readFile(file) };
  }
  if (imageType(start)) return { content: [await imageFor(await wholeFile(), converter, signal)] };
  if (isBinary(start)) {
    if (!converter?.knows({ name: path, bytes: start })) {
      throw new Error(`${path} is binary. Only ${readableKinds(converter)} can be read.`);
    }
    const part = await converter.read(await wholeFile(), { offset, limit }, signal);
    const text = part.text + moreNote(part, (next) => `read again with offset ${next}`);
    return { content: [{ type: "text", text }, ...pictureBlocks(part)] };
  }

  const isWhole = start.length < START_BYTES && start.length === statSync(file).size;
  const chunks = decodeStream(isWhole ? [start] : createReadStream(file, { signal }));
  const text = await textFromLine(chunks, offset, limits.output_bytes);
  if (text === "") throw new Error(`${path} has fewer than ${count(offset, "line")}.`);

  const part = firstPart(text, { ...limits, output_lines: Math.min(limit, limits.output_lines) });
  if (part.length === text.length) return part;
  const next = offset + linesOf(part).length;
  return part.endsWith("\n")
    ? `${part}[Lines ${offset} to ${next - 1}. For more, read again with offset ${next}.]`
    : `${part}\n[Line ${offset} is cut here; a shell command can show the rest of it. The next line is at offset ${next}.]`;
}

/** The lines in a result of `readPart`, and whether the file goes on after them. */
export function linesIn(result: string): { lines: string[]; hasMore: boolean } {
  const lines = linesOf(result);
  const hasMore = /^\[Lines \d+ to \d+\. For more, [^\n]*\]$/.test(lines.at(-1) ?? "");
  return { lines: hasMore ? lines.slice(0, -1) : lines, hasMore };
}

/** The text from a line on, stopping soon after it has grown past `enough` characters. */
async function textFromLine(chunks: AsyncIterable<string>, offset: number, enough: number) {
  let line = 1;
  let text = "";
  for await (const chunk of chunks) {
    let from = 0;
    while (line < offset && from < chunk.length) {
      const end = chunk.indexOf("\n", from);
      if (end !== -1) line++;
      from = end === -1 ? chunk.length : end + 1;
    }
    text += chunk.slice(from);
    if (text.length > enough) break;
  }
  return text;
}
