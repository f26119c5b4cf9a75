// Draws pages of a PDF as JPEG images, which every provider's API takes.
import sharp from "sharp";
import { Refusal, TOO_COMPLEX } from "../job.ts";
import { memory, openPage, openPdf, pdfium } from "./pdfium.ts";

/** About 150 dots to the inch on A4, at which small print can be read. */
const LONGEST_SIDE = 1800;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;

export async function draw(bytes: Buffer, pages: number[]): Promise<Buffer[]> {
  const document = openPdf(bytes);
  const images: Buffer[] = [];
  for (const number of pages) {
    using page = openPage(document, number);
    const size = [pdfium.FPDF_GetPageWidthF(page.handle), pdfium.FPDF_GetPageHeightF(page.handle)];
    const scale = LONGEST_SIDE / Math.max(...size);
    const [width = 1, height = 1] = size.map((side) => Math.max(Math.round(side * scale), 1));

    const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw new Refusal(TOO_COMPLEX);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(
      bitmap,
      page.handle,
      0,
      0,
      width,
      height,
      0,
      WITH_ANNOTATIONS | RED_FIRST,
    );
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    const pixels = memory().slice(start, start + width * height * 4);
    pdfium.FPDFBitmap_Destroy(bitmap);
    images.push(
      await sharp(pixels, { raw: { width, height, channels: 4 } })
        .jpeg()
        .toBuffer(),
    );
  }
  return images;
}
