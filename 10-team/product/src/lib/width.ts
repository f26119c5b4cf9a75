// How many cells of a terminal some text takes. A Chinese character or an emoji takes two.
// Unicode's rules are slow to load, so they load at the first text that is not ASCII.
import { createRequire } from "node:module";
import { printable } from "./text.ts";

const ASCII = /^\p{ASCII}*$/u;
const require = createRequire(import.meta.url);
let segmenter: Intl.Segmenter | undefined;
let stringWidth: ((text: string) => number) | undefined;

/** Splits text into graphemes: what a person sees as single characters. */
export function charactersOf(text: string): string[] {
  if (ASCII.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function widthOf(text: string): number {
  const shown = printable(text);
  if (ASCII.test(shown)) return shown.length;
  stringWidth ??= (require("string-width") as typeof import("string-width")).default;
  return stringWidth(shown);
}

/** Cuts a line to `width` cells, and marks the cut with an ellipsis. */
export function fitted(line: string, width: number): string {
  const characters = charactersOf(line.slice(0, width * 8));
  let cells = 0;
  const over = characters.findIndex((character) => {
    cells += widthOf(character);
    return cells >= width;
  });
  return over === -1 ? characters.join("") : `${characters.slice(0, over).join("")}…`;
}
