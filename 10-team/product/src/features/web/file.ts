// Gives the model a downloaded image, or one part of a file such as a PDF.
import type { ToolResult } from "../../../../src/core/tool.ts";
import { type Converter, moreNote, pictureBlocks } from "../../core/converter.ts";
import { imageType } from "../../lib/image.ts";
import { isBinary } from "../../lib/plain-file.ts";
import { excerpt } from "../../lib/text.ts";
import type { Bounds } from "./http.ts";
import { untrusted } from "./untrusted.ts";

/** Undefined if the download is neither. Here `offset` counts lines, as the converter does. */
export async function fileResult(
  { url, bytes }: { url: URL; bytes: Buffer },
  offset: number,
  converter: Converter,
  { limits, signal }: Bounds,
): Promise<ToolResult | undefined> {
  const file = { name: excerpt(url.pathname.split("/").at(-1) || "The page", 100), bytes };
  const wrap = (text: string) => untrusted(text, url.href, limits, () => "[Cut here.]");
  if (imageType(bytes)) {
    const image = await converter.image(file, signal);
    return { content: [{ type: "text", text: wrap("The image follows.") }, image] };
  }
  if (!isBinary(bytes) || !converter.knows(file)) return undefined;
  const part = await converter.read(file, { offset: Math.max(offset, 1) }, signal);
  const text = wrap(part.text) + moreNote(part, (next) => `fetch it again with offset ${next}`);
  return { content: [{ type: "text", text }, ...pictureBlocks(part)] };
}
