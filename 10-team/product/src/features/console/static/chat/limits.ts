// The server's limits on a message, checked before anything is uploaded.
import { settings } from "../lib/index.ts";

const MOST_FILES = 10;
const KIB = 1024;
/** Room for the names of the fields, and of the files. */
const ENVELOPE_BYTES = 4 * KIB;

type Sized = { name: string; bytes: number };

export function sizeInWords(bytes: number): string {
  const rounded = (value: number) => (Math.ceil(value * 10) / 10).toLocaleString();
  if (bytes < KIB) return bytes === 1 ? "1 byte" : `${bytes} bytes`;
  return bytes < KIB ** 2 ? `${rounded(bytes / KIB)} KiB` : `${rounded(bytes / KIB ** 2)} MiB`;
}

/** Says which limit such a message is past, if any. */
export function pastLimit(text: string, files: Sized[]): string | undefined {
  const limits = settings.get()?.limits;
  if (!limits) return undefined;
  const tooLarge = (what: string, bytes: number, limit: number) =>
    `${what} is ${sizeInWords(bytes)}, and the limit is ${sizeInWords(limit)}.`;

  const textBytes = new Blob([text]).size;
  if (textBytes > limits.message_bytes)
    return tooLarge("The text", textBytes, limits.message_bytes);
  const large = files.find(({ bytes }) => bytes > limits.attachment_bytes);
  if (large) return tooLarge("The file", large.bytes, limits.attachment_bytes);
  if (files.length > MOST_FILES) return `One message takes at most ${MOST_FILES} files.`;
  // Base64 takes four bytes for every three.
  const room = Math.max(0, ((limits.request_bytes - textBytes - ENVELOPE_BYTES) * 3) / 4);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total > room) return `The files of one message may come to ${sizeInWords(room)} at most.`;
  return undefined;
}
