// Decides whether an image has to be scaled or turned. One that need not be is sent as it is.
import { imageMeta } from "image-meta";
import type { NamedBytes } from "../../core/converter.ts";
import { imageBlock, imageType, MOST_IMAGE_BYTES, MOST_PIXELS, sizeOf } from "../../lib/image.ts";
import { tooLarge } from "../../lib/text.ts";
import { PHOTO_BYTES } from "./job.ts";
import { runJob } from "./run-job.ts";

const UPRIGHT = 1;

export async function fittedImage(file: NamedBytes, maxBytes: number, signal?: AbortSignal) {
  const { name, bytes } = file;
  if (!imageType(bytes)) return await imageBlock(bytes, name);

  // A size of 0 is one that could not be read here. The scaling library forgives more.
  const { width = 0, height = 0 } = sizeOf(bytes);
  const isUnusable =
    width * height === 0 ||
    bytes.length > MOST_IMAGE_BYTES ||
    Math.max(width, height) > MOST_PIXELS;
  // A camera records how it was held, and models ignore that record.
  const isTurned = () => (imageMeta(bytes).orientation ?? UPRIGHT) > UPRIGHT;
  if (!isUnusable && bytes.length <= PHOTO_BYTES && !isTurned())
    return await imageBlock(bytes, name);

  const most = Math.max(maxBytes, MOST_IMAGE_BYTES);
  if (bytes.length > most) throw new Error(`${tooLarge(name, most)} Make a smaller copy.`);
  const fitted = await runJob({ task: "photo", bytes }, name, signal).catch((error) => {
    if (isUnusable || signal?.aborted) throw error;
    // A heavy photo, or one on its side, is better than none.
    return bytes;
  });
  return await imageBlock(fitted, name);
}
