// Real files in temporary folders, saved in the ways that people save them.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that lasts as long as the test. `files` maps a path in it to its content. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "brine-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  put(root, files);
  return root;
}

export function put(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

const utf16 = (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "utf16le");

/** Ways to save a text, all of which must read the same. */
export const SAVED = Object.entries({
  plainly: (text) => text,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with CR": (text) => text.replaceAll("\n", "\r"),
  "with a BOM": (text) => `\ufeff${text}`,
  "as UTF-16": (text) => utf16(`\ufeff${text}`),
  "as big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "as UTF-16 with no BOM": utf16,
  "as Windows-1252": (text) => Buffer.from(text, "latin1"),
  "after blank lines": (text) => `\n  \n${text}`,
  "with spaces at line ends": (text) => text.replace(/^(.*[:=].*|---)$/gm, "$1  "),
  "with tabs for indents": (text) => text.replace(/^ {2}/gm, "\t"),
  "with no last line end": (text) => text.trimEnd(),
});

/** Files in each stored format. */
export const FIXTURES = join(import.meta.dirname, "../fixtures");
