// The files in samples/, which samples/make.sh made, and ways to make others from them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import sharp from "sharp";

export const sample = (name) => readFileSync(join(import.meta.dirname, "samples", name));

/** A copy of an office file, with some of its parts changed by a function each. */
export function changed(name, changes) {
  const zip = new AdmZip(sample(name), { noSort: true });
  for (const [path, change] of Object.entries(changes)) {
    zip.updateFile(path, Buffer.from(change(zip.readAsText(path))));
  }
  return zip.toBuffer();
}

/** The letter, with these paragraphs at its start. */
export function letterWith(paragraphs) {
  const xml = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join("");
  return changed("letter.docx", {
    "word/document.xml": (old) => old.replace("<w:body>", `$&${xml}`),
  });
}

/** A white JPEG whose left half is black, as it is stored. */
export async function photo(width, height, orientation = 1) {
  const create = { width: width / 2, height, channels: 3, background: "black" };
  const both = sharp({ create }).extend({ right: width / 2, background: "white" });
  return await both.withMetadata({ orientation }).jpeg().toBuffer();
}

/** A square of noise, which compresses badly. */
export async function grainyPhoto(side) {
  const noise = { type: "gaussian", mean: 128, sigma: 40 };
  const create = { width: side, height: side, channels: 3, background: "grey", noise };
  return await sharp({ create }).jpeg({ quality: 95 }).toBuffer();
}

export const decoded = (block) => sharp(Buffer.from(block.source.data, "base64"));
