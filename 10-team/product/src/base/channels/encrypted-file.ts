// Downloads a file that a platform stores encrypted. The size limit applies to the decrypted file.
import { download } from "../../lib/download.ts";
import { tooLarge } from "../../lib/text.ts";

/** The most that a cipher's padding adds to a file. */
const MAX_PADDING = 32;

export async function downloadEncrypted(
  url: string,
  decrypt: (encrypted: Buffer) => Buffer,
  maxBytes: number,
  signal: AbortSignal,
) {
  const overLimit = new Error(tooLarge("It", maxBytes));
  const file = await download(url, maxBytes + MAX_PADDING, signal).catch((error) => {
    throw error.message === tooLarge("It", maxBytes + MAX_PADDING) ? overLimit : error;
  });
  const bytes = await Promise.try(decrypt, file.bytes).catch(() => {
    throw new Error("It could not be decrypted. Send it again.");
  });
  if (bytes.length > maxBytes) throw overLimit;
  return { bytes, headers: file.headers };
}
