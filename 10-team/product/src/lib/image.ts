// Recognises an image by its bytes, and refuses one that the Messages API would refuse.
import { imageMeta } from "image-meta";
import { MIB, tooLarge } from "./text.ts";

const SIGNATURES = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
] as const;

/** The API allows 10 MiB once encoded as base64, which adds a third. */
export const MOST_IMAGE_BYTES = 7.5 * MIB;
export const MOST_PIXELS = 8000;

export function imageType(start: Buffer) {
  const head = start.toString("latin1", 0, 12);
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}

export async function imageBlock(bytes: Buffer, name: string) {
  if (bytes.length > MOST_IMAGE_BYTES) {
    throw new Error(`${tooLarge(name, MOST_IMAGE_BYTES)} Make a smaller copy.`);
  }
  const media_type = imageType(bytes);
  const { width = 0, height = 0 } = sizeOf(bytes);
  if (!media_type || width === 0 || height === 0) {
    throw new Error(`${name} is a damaged image. Save it again as PNG, JPEG, GIF or WebP.`);
  }
  if (Math.max(width, height) > MOST_PIXELS) {
    throw new Error(
      `${name} is ${width} by ${height} pixels, and the limit is ${MOST_PIXELS}. Make a smaller copy.`,
    );
  }
  const source = { type: "base64", media_type, data: bytes.toString("base64") } as const;
  return { type: "image", source } as const;
}

export function sizeOf(bytes: Buffer): { width?: number; height?: number } {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}
