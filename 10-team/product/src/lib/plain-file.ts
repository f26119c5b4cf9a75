// Checks to make before opening a file that a user or the model has named.
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { tooLarge } from "./text.ts";
import { unicodeEncoding } from "./text-file.ts";

/** Throws unless the path is a regular file. Opening a pipe or a device could block for ever. */
export function checkFile(file: string, name: string, maxBytes = Number.POSITIVE_INFINITY): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file ${name}. Check the path.`);
  if (stats.isDirectory()) throw new Error(`${name} is a folder. Name a file in it.`);
  if (!stats.isFile()) throw new Error(`${name} is not an ordinary file.`);
  if (stats.size > maxBytes) throw new Error(`${tooLarge(name, maxBytes)} Use a smaller one.`);
}

/** Takes any text: `statSync` alone throws for one that cannot be a path. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** True if the first bytes hold a NUL, or a PDF header, which is itself text. */
export function isBinary(bytes: Buffer): boolean {
  const start = new TextDecoder(unicodeEncoding(bytes)).decode(bytes.subarray(0, 8192));
  return start.includes("\0") || start.startsWith("%PDF-");
}

/** The first `length` bytes of a file, or all of a shorter one. */
export function readStart(file: string, length = 8192): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
