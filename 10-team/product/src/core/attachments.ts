// Puts files into a message: text inside an envelope that names it, and images as images.
import { readFileSync } from "node:fs";
import { envelope } from "../../../src/core/envelope.ts";
import type { UserBlock } from "../../../src/core/model.ts";
import { imageType } from "../lib/image.ts";
import { checkFile, isBinary } from "../lib/plain-file.ts";
import { readTextFile } from "../lib/text-file.ts";
import { type Converter, imageFor, moreNote, pictureBlocks, readableKinds } from "./converter.ts";

export async function attachment(
  name: string,
  maxBytes: number,
  converter?: Converter,
): Promise<UserBlock[]> {
  checkFile(name, name, maxBytes);
  const file = { name, bytes: readFileSync(name) };
  const wrap = (text: string) => envelope("file", text, { name });
  if (imageType(file.bytes)) return [await imageFor(file, converter)];
  if (!isBinary(file.bytes)) {
    return [{ type: "text", text: wrap(readTextFile(name, maxBytes).replace(/\n$/, "")) }];
  }
  if (!converter?.knows(file)) {
    throw new Error(`${name} is binary. Only ${readableKinds(converter)} can be attached.`);
  }
  const part = await converter.read(file, {});
  const more = moreNote(part, (offset) => `read this file with offset ${offset}`);
  return [{ type: "text", text: wrap(part.text + more) }, ...pictureBlocks(part, wrap)];
}
