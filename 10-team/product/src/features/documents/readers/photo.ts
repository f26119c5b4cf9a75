// Scales a photo and turns it upright. The copy has no metadata, such as where it was taken.
import sharp from "sharp";
import { PHOTO_BYTES, Refusal } from "../job.ts";

/** Models scale anything much larger themselves, and a request may hold only 20 such images. */
const LONGEST_SIDE = 2000;
/** libvips is outside the process's limits on memory, so these bound it. */
const MOST_MEGAPIXELS = 210;
const MOST_MEGAPIXELS_IF_HELD_WHOLE = 70;

export async function scaled(bytes: Buffer): Promise<Buffer> {
  // Cameras write small faults that every viewer ignores.
  const image = sharp(bytes, { failOn: "truncated", limitInputPixels: false });
  const { width, height, format, isProgressive } = await image.metadata();
  const isStreamed = (format === "jpeg" || format === "png") && !isProgressive;
  const most = isStreamed ? MOST_MEGAPIXELS : MOST_MEGAPIXELS_IF_HELD_WHOLE;
  if (width * height > most * 1e6) {
    const size = `is ${width} by ${height} pixels, and the limit is ${most} megapixels.`;
    throw new Refusal(`${size} Make a smaller copy.`);
  }

  image
    .autoOrient()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true });
  // A screenshot's text stays sharp as PNG, and a drawing keeps its transparency.
  const png = format === "jpeg" ? undefined : await image.clone().png().toBuffer();
  if (png && png.length <= PHOTO_BYTES) return png;
  const jpeg = (quality: number) =>
    image.clone().flatten({ background: "white" }).jpeg({ quality }).toBuffer();
  const fine = await jpeg(85);
  return fine.length <= PHOTO_BYTES ? fine : await jpeg(50);
}
