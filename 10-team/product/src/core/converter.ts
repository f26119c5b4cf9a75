// The seam through which a feature reads files that are not text, such as PDFs, and scales photos.
// Without one, such a file is only "binary", and an image over the limits is refused.
import type { ImageBlockParam } from "@anthropic-ai/sdk/resources";
import type { ResultBlock } from "../../../src/core/model.ts";
import { imageBlock } from "../lib/image.ts";

export interface NamedBytes {
  /** The file's name, for error messages. */
  name: string;
  bytes: Buffer;
}

export interface Converter {
  /** What it reads, for an error about a file that it does not: "PDFs". */
  kinds: string;
  /** Whether `read` can convert this binary file, or say why not. Its first 8 KiB are enough. */
  knows(file: NamedBytes): boolean;
  /** As much as fits in a tool's result, from line `offset` of the file's text. Lines count from 1. */
  read(file: NamedBytes, lines: LineRange, signal?: AbortSignal): Promise<ConvertedPart>;
  /** The image, upright and within a model's limits. */
  image(file: NamedBytes, signal?: AbortSignal): Promise<ImageBlockParam>;
  /** Keeps a long file for someone with no file tools. Returns how the model can read on. */
  keep(file: NamedBytes, offset: number): Promise<string>;
}

export interface LineRange {
  offset?: number;
  limit?: number;
}

export interface ConvertedPart {
  text: string;
  /** The pages in this part that have to be looked at, such as scans. */
  pictures: { caption: string; image: ImageBlockParam }[];
  /** Set if the file goes on. `position` says which lines these are, and `offset` is the next. */
  more?: { position: string; offset: number };
}

export function readableKinds(converter?: Converter): string {
  return converter ? `text, images, ${converter.kinds}` : "text and images";
}

export async function imageFor(file: NamedBytes, converter?: Converter, signal?: AbortSignal) {
  return await (converter ? converter.image(file, signal) : imageBlock(file.bytes, file.name));
}

/** The note that ends a part, on a line of its own. `how` says how to read from an offset. */
export function moreNote({ more }: ConvertedPart, how: (offset: number) => string): string {
  return more ? `\n[${more.position} For more, ${how(more.offset)}.]` : "";
}

/** Each picture after its caption. `wrap` puts the caption in the caller's tag. */
export function pictureBlocks({ pictures }: ConvertedPart, wrap = (text: string) => text) {
  return pictures.flatMap(({ caption, image }): ResultBlock[] => [
    { type: "text", text: wrap(caption) },
    image,
  ]);
}
