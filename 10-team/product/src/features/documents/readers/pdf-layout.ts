// A PDF has no lines or tables, only words at positions. This finds lines, and writes those whose
// gaps line up as a Markdown table, so that a figure stays under its column's heading.
import { table } from "./table.ts";

export interface Word {
  text: string;
  left: number;
  right: number;
  /** The height of its middle above the foot of the page. */
  middle: number;
  height: number;
}

/** Words with no more than a space between them. */
type Phrase = Word;
type Line = Phrase[];

/** Distances, in heights of the text. */
const COLUMN_GAP = 0.75;
const SAME_LINE = 0.5;
const PARAGRAPH_GAP = 1.7;
const TABLE_GAP = 4;
/** A cell of several lines is written before the next cell. A column of a page has many more. */
const MOST_LINES_IN_A_CELL = 8;

export function layOut(words: Word[]): string {
  const lines = linesOf(phrasesOf(words));
  const written: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const rows = tableAt(lines, at);
    const [line = [], above] = [lines[at], lines[at - 1]];
    if (rows.length > 1) {
      written.push("", tableOf(rows), "");
    } else {
      if (above && distance(above, line) > PARAGRAPH_GAP) written.push("");
      written.push(line.map(({ text }) => text).join("  "));
    }
    at += Math.max(rows.length, 1);
  }
  return written
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function isLevel(first: Word, second: Word): boolean {
  return Math.abs(first.middle - second.middle) < Math.max(first.height, second.height) * SAME_LINE;
}

/** Negative if they overlap. */
function gapBetween(first: Pick<Word, "left" | "right">, second: Pick<Word, "left" | "right">) {
  return Math.max(second.left - first.right, first.left - second.right);
}

function distance([above]: Line, [below]: Line): number {
  return above && below ? Math.abs(above.middle - below.middle) / below.height : 0;
}

function phrasesOf(words: Word[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const word of words) {
    const last = phrases.at(-1);
    const isNext = last && isLevel(last, word) && gapBetween(last, word) < word.height * COLUMN_GAP;
    // The number or bullet of a list's item is set apart from its text, but is not a column.
    const isItem =
      last && isLevel(last, word) && /^([•◦▪–\p{Co}]|\(?\w{1,2}[.)])$/u.test(last.text);
    if (isNext || isItem) {
      last.text += ` ${word.text}`;
      last.left = Math.min(last.left, word.left);
      last.right = Math.max(last.right, word.right);
    } else {
      phrases.push({ ...word });
    }
  }
  return phrases;
}

function linesOf(phrases: Phrase[]): Line[] {
  const lines: Line[] = [];
  for (const phrase of phrases) {
    const recent = lines.slice(-MOST_LINES_IN_A_CELL);
    const line = recent.findLast(([first]) => first && isLevel(first, phrase));
    if (line) line.push(phrase);
    else lines.push([phrase]);
  }
  return lines.map((line) => line.sort((first, second) => first.left - second.left));
}

/** The lines from `start` that form a table. A line of one phrase may be a cell that has wrapped. */
function tableAt(lines: Line[], start: number): Line[] {
  const rows: Line[] = [];
  let widest: Line = [];
  let length = 0;
  for (const line of lines.values().drop(start)) {
    const above = rows.at(-1);
    if (!above && line.length < 2) break;
    if (above && distance(above, line) > TABLE_GAP) break;
    if (crossesColumns(line, widest) || crossesColumns(widest, line)) break;
    if (rows.length - length >= MOST_LINES_IN_A_CELL) break;
    rows.push(line);
    if (line.length > widest.length) widest = line;
    if (line.length > 1) length = rows.length;
  }
  return rows.slice(0, length);
}

/** Whether a phrase of one line reaches over two of the other's. */
function crossesColumns(line: Line, other: Line): boolean {
  return line.some((phrase) => other.filter((each) => gapBetween(phrase, each) < 0).length > 1);
}

function tableOf(rows: Line[]): string {
  const columns = columnsOf(rows);
  const cells = rows.map((row) =>
    columns.map((column) =>
      row
        .filter(({ left }) => column.left <= left && left <= column.right)
        .map(({ text }) => text)
        .join(" "),
    ),
  );
  if (columns.length < 2) return cells.join("\n");
  return table(withHeadingsJoined(cells));
}

/** A heading set to the left may miss the figures below it, which are set to the right. */
function withHeadingsJoined(rows: string[][]): string[][] {
  const [headings = [], ...body] = rows;
  for (let at = headings.length - 2; at >= 0; at--) {
    if (headings[at + 1] || body.some((row) => row[at])) continue;
    headings.splice(at + 1, 1);
    for (const row of body) row.splice(at, 1);
  }
  return rows;
}

/** The stretches of the page's width that phrases cover. */
function columnsOf(rows: Line[]) {
  const columns: { left: number; right: number }[] = [];
  for (const { left, right } of rows.flat().sort((first, second) => first.left - second.left)) {
    const last = columns.at(-1);
    if (last && left <= last.right) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}
