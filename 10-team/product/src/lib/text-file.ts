// Reads text in UTF-8, UTF-16 or Windows-1252, with or without a BOM, and with any line ends.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { describeError } from "./errors.ts";
import { MIB, tooLarge } from "./text.ts";

export function readTextFile(file: string, maxBytes = MIB): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error(`${file} is not a file. Move it out of the way.`);
  if (stats.size > maxBytes) throw new Error(`${tooLarge(file, maxBytes)} Shorten it.`);

  const bytes = readFileSync(file);
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  // Windows-1252 text has few non-ASCII characters in a row. A long run means another encoding,
  // such as GBK, which would decode to nonsense.
  const odd = text.search(encoding === "windows-1252" ? /\0|\P{ASCII}{4}/u : /[\0\ufffd]{2}|\0/);
  if (odd !== -1) {
    const line = text.slice(0, odd).split("\n").length;
    throw new Error(`${file}:${line}: the encoding of this text is unclear. Save it as UTF-8.`);
  }
  return text.replace(/^\ufeff+/, "").replace(/\r\r?\n?/g, lineEnds);
}

/** For an optional file: if it cannot be read, warns and returns "". */
export function readOrWarn(file: string, how: { warn(text: string): void; maxBytes?: number }) {
  try {
    return readTextFile(file, how.maxBytes).trim();
  } catch (error) {
    how.warn(`${describeError(error)} It is left out for now.`);
    return "";
  }
}

/** `\r\r\n` is one line end that was converted twice. `\r\r` alone is two. */
function lineEnds(found: string): string {
  return found === "\r\r" ? "\n\n" : "\n";
}

/** Decodes a stream piece by piece, even when a character is split between two pieces. */
export async function* decodeStream(
  chunks: AsyncIterable<Buffer> | Buffer[],
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

/** UTF-8, unless the text has non-ASCII bytes and none of them form a valid UTF-8 character. */
function encodingOf(start: Buffer): string {
  const encoding = unicodeEncoding(start);
  if (encoding !== "utf-8" || isUtf8(start)) return encoding;
  const text = new TextDecoder(encoding).decode(start, { stream: true });
  const legacy = /\ufffd/.test(text) && !/[^\p{ASCII}\ufffd]/u.test(text);
  return legacy ? "windows-1252" : encoding;
}

/** Detects UTF-16 by its BOM, or by the zero byte beside each of the first two characters. */
export function unicodeEncoding(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  if (first && second === 0 && third && fourth === 0) return "utf-16le";
  if (first === 0 && second && third === 0 && fourth) return "utf-16be";
  return "utf-8";
}
