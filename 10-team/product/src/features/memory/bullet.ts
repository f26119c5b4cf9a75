// Helpers for the text of a note, which is one Markdown bullet.
import { printable } from "../../lib/text.ts";
import { wordsOf } from "../../lib/words.ts";
import { passagesOf } from "./search/passages.ts";

/** Makes text safe for a bullet: it cannot start another bullet, a heading or an HTML comment. */
export function oneLine(text: string): string {
  return printable(text)
    .replace(/[\s\u0085]+/g, " ")
    .trim()
    .replaceAll("<!--", "<\\!--");
}

export function bulletsIn(markdown: string): string {
  return passagesOf(markdown)
    .map(({ text }) => `- ${text}`)
    .join("\n");
}

/** The words in lower case with no punctuation, for comparing two texts. */
export function gist(text: string): string {
  const lower = text.normalize("NFKC").toLowerCase();
  return lower.match(/[\p{L}\p{M}\p{N}+#]+/gu)?.join(" ") ?? text;
}

/** Whether `text` contains `part`, by whole words: "tea" is not in "steak". */
export function says(text: string, part: string): boolean {
  const words = new Set(wordsOf(text));
  return gist(text).includes(gist(part)) && wordsOf(part).every((word) => words.has(word));
}
