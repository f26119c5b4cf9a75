// A PDF has no lines or tables, only words at positions. This joins words into phrases and lines.
import { tableAt } from "./pdf-tables.ts";
import { distance, gapBetween, type Line, PARAGRAPH_GAP, type Word } from "./pdf-words.ts";

/** Distances, in heights of the text. */
const COLUMN_GAP = 0.75;
const NARROW_COLUMN_GAP = 0.35;
const ROW_GAP = 1.5;
const SAME_LINE = 0.5;
const BULLET_GAP = 3;
const PROSE_WIDTH = 11;
/** A cell of several lines is written before the next cell, which is level with its first. */
const LINES_TO_LOOK_BACK = 8;
const BULLET = /^([•◦▪–\p{Co}]|\(?(\d{1,2}|[a-z]|[ivx]+)[.)])$/iu;

export function layOut(words: Word[]): string {
  const lines = linesOf(phrasesOf(words));
  const written: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const table = tableAt(lines, at);
    const [line = [], above] = [lines[at], lines[at - 1]];
    if (table) {
      written.push("", table.text, "");
    } else {
      if (above && distance(above, line) > PARAGRAPH_GAP) written.push("");
      written.push(line.map(({ text }) => text).join("  "));
    }
    at += table?.length ?? 1;
  }
  return written
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function isLevel(first: Word, second: Word): boolean {
  return Math.abs(first.middle - second.middle) < Math.max(first.height, second.height) * SAME_LINE;
}

/** In heights of the text. */
function spaceBetween(first: Word, second: Word): number {
  return gapBetween(first, second) / Math.max(first.height, second.height);
}

/** Joins the words that have no more than a space between them. */
function phrasesOf(words: Word[]): Word[] {
  // Most programs write each space, so in a table a gap without one parts two cells. TeX writes none.
  const writesSpaces = words.filter((word) => word.followsSpace).length > words.length / 10;
  const phrases: Word[] = [];
  for (const run of levelRuns(words)) {
    const gaps = run.map((word, at) => spaceBetween(run[at - 1] ?? word, word));
    // The number or bullet of a list's item is set apart from its text, but is not a column.
    const hasBullet = BULLET.test(run[0]?.text ?? "") && (gaps[1] ?? 0) < BULLET_GAP;
    const isRow = gaps.slice(hasBullet ? 2 : 1).some((gap) => gap > ROW_GAP);
    for (const [at, word] of run.entries()) {
      const isTight = isRow && writesSpaces && !word.followsSpace;
      const isNear = (gaps[at] ?? 0) < (isTight ? NARROW_COLUMN_GAP : COLUMN_GAP);
      const last = phrases.at(-1);
      if (last && at > 0 && (isNear || (at === 1 && hasBullet && !isRow))) {
        // A bullet may be in a font that is much taller than its text.
        if (at === 1 && hasBullet)
          Object.assign(last, { middle: word.middle, height: word.height });
        last.text += ` ${word.text}`;
        last.left = Math.min(last.left, word.left);
        last.right = Math.max(last.right, word.right);
      } else {
        phrases.push({ ...word });
      }
    }
  }
  return phrases;
}

/** The words that were written one after another at the same level. */
function levelRuns(words: Word[]): Word[][] {
  const runs: Word[][] = [];
  for (const word of words) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last && isLevel(last, word)) run.push(word);
    else runs.push([word]);
  }
  return runs;
}

function linesOf(phrases: Word[]): Line[] {
  const isProse = ({ left, right, height }: Word) => right - left > height * PROSE_WIDTH;
  const lines: Line[] = [];
  let columnStart = 0;
  for (const phrase of phrases) {
    const recent = lines.slice(Math.max(lines.length - LINES_TO_LOOK_BACK, columnStart));
    const line = recent.findLast(([first]) => first && isLevel(first, phrase));
    // Prose that goes back up, beside other prose, starts the page's next column.
    const startsColumn = line && line !== lines.at(-1) && [...line, phrase].every(isProse);
    if (startsColumn) columnStart = lines.length;
    if (line && !startsColumn) line.push(phrase);
    else lines.push([phrase]);
  }
  return lines.map((line) => line.sort((first, second) => first.left - second.left));
}
