// Reads a response's body up to a size limit, decompresses it, and decodes it as text.
import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliDecompress, inflateRaw, unzip, zstdDecompress } from "node:zlib";
import { errorCode } from "../../lib/errors.ts";
import { isBinary } from "../../lib/plain-file.ts";
import { tooLarge } from "../../lib/text.ts";
import { unicodeEncoding } from "../../lib/text-file.ts";

const BINARY_TYPE = /^((image(?!\/svg)|audio|video|font)\/|application\/(pdf|zip|gzip)\b)/i;
/** Types that a converter may be able to read. Servers often label a file by no more than this. */
const FILE_TYPE =
  /^(image\/(?!svg)|(application|binary)\/(pdf|x-pdf|zip|epub|msword|octet-stream|force-download|x-download|vnd\.(ms-|openxml|oasis)))/i;
const NOT_TEXT = "The page is binary. Only HTML and other text can be read.";
const CHARSET = /charset\s*=\s*["']?([\w:-]+)/i;
const CHARSET_IN_MARKUP = /<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w:-]+)/i;

/** With `fileBytes`, an image or a file such as a PDF is accepted too, up to that size. */
export async function readBody(
  response: IncomingMessage,
  pageBytes: number,
  fileBytes?: number,
): Promise<Buffer> {
  const { headers } = response;
  const type = headers["content-type"] ?? "";
  const isFile = fileBytes !== undefined && FILE_TYPE.test(type);
  const maxBytes = isFile ? fileBytes : pageBytes;
  const overLimit = new Error(`${tooLarge("The page", maxBytes)} Look for a smaller one.`);
  try {
    if (!isFile && BINARY_TYPE.test(type)) throw new Error(NOT_TEXT);
    if (Number(headers["content-length"]) > maxBytes) throw overLimit;

    // One buffer, since a list of tiny chunks would take far more memory than their bytes.
    const space = Buffer.alloc(maxBytes);
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      if (size + chunk.length > maxBytes) throw overLimit;
      size += chunk.copy(space, size);
    }
    const bytes = space.subarray(0, size);
    const unpack = size > 0 && unpackerFor(bytes, headers["content-encoding"]);
    return unpack ? await unpack(bytes, { maxOutputLength: maxBytes }) : bytes;
  } catch (error) {
    response.destroy();
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? overLimit : error;
  }
}

function unpackerFor(bytes: Buffer, encoding = "") {
  // Some servers leave out the zlib header, in which the low half of the first byte is 8.
  const deflate = bytes.readUInt8(0) % 16 === 8 ? unzip : inflateRaw;
  const name = encoding.toLowerCase();
  if (name === "gzip" || name === "x-gzip") return promisify(unzip);
  if (name === "deflate") return promisify(deflate);
  if (name === "br") return promisify(brotliDecompress);
  return name === "zstd" ? promisify(zstdDecompress) : undefined;
}

export function textOf({ bytes, type }: { bytes: Buffer; type: string }): string {
  if (isBinary(bytes)) throw new Error(NOT_TEXT);
  const guess = isUtf8(bytes) ? "utf-8" : "windows-1252";
  try {
    return new TextDecoder(declaredEncoding(bytes, type) ?? guess).decode(bytes);
  } catch {
    // The page names an encoding that does not exist.
    return new TextDecoder(guess).decode(bytes);
  }
}

/** In a browser's order: the byte order mark, the Content-Type header, the markup. */
function declaredEncoding(bytes: Buffer, type: string): string | undefined {
  const unicode = unicodeEncoding(bytes);
  const start = bytes.toString("latin1", 0, 4096);
  if (unicode !== "utf-8" || start.startsWith("\xef\xbb\xbf")) return unicode;
  const inMarkup = /^\s*</.test(start) ? CHARSET_IN_MARKUP.exec(start)?.[1] : undefined;
  // Markup that could be read byte by byte is not UTF-16, whatever it says.
  return CHARSET.exec(type)?.[1] ?? inMarkup?.replace(/utf-16.*/i, "utf-8");
}
