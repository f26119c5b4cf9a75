// Tells from a file's first bytes what kind of document it is. Its name only words an error.
import type { NamedBytes } from "../../core/converter.ts";

/** `zip` is any of today's office formats, and `compound` any of Microsoft's older ones. */
export type Container = "pdf" | "zip" | "compound";
export type Kind = { container: Container } | { refusal: string };

const START_BYTES = 8192;
const COMPOUND_FILE = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
/** Names that an office file has among its first entries, and that an ordinary archive lacks. */
const OFFICE_ENTRY =
  /\[Content_Types\]\.xml|_rels\/|docProps\/|(word|xl|ppt)\/[\w/]+\.xml|mimetypeapplication\/(vnd\.oasis|epub)/;
const DOCUMENT_NAME = /\.(pdf|(doc|xls|ppt)[xm]?|od[tsp])$/i;

const OTHER_IMAGES: [RegExp, string][] = [
  [/^.{4}ftypavi[fs]/s, "an AVIF"],
  [/^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/s, "a HEIC"],
  [/^(II\*\0|MM\0\*)/, "a TIFF"],
];

/** Undefined for a binary file that is no document. A refusal follows the file's name. */
export function kindOf({ name, bytes }: NamedBytes): Kind | undefined {
  const start = bytes.toString("latin1", 0, START_BYTES);
  const isZip = start.startsWith("PK\x03\x04");
  if (isZip && OFFICE_ENTRY.test(start)) return { container: "zip" };
  if (start.startsWith(COMPOUND_FILE)) return { container: "compound" };
  // Readers accept other bytes before a PDF's header. An archive may hold an uncompressed PDF.
  if (!isZip && /^[^\0]{0,1024}%PDF-/.test(start)) return { container: "pdf" };

  const image = OTHER_IMAGES.find(([signature]) => signature.test(start))?.[1];
  if (image) {
    const advice = "Save it as JPEG or PNG. In a chat app, send it as a photo, not as a file.";
    return { refusal: `is ${image} image, which cannot be read. ${advice}` };
  }
  if (isZip && /\.(pages|numbers|key)$/i.test(name)) {
    return { refusal: "is in a format of Apple's that cannot be read. Export it as PDF." };
  }
  if (!DOCUMENT_NAME.test(name)) return undefined;
  if (isZip) return { container: "zip" };
  return { refusal: "is damaged, or is not what its name says. Get a new copy." };
}
