// Cuts a note into the pieces that recall ranks: single bullets, paragraphs and rows of tables.
import { isQuote, type MarkdownLine, markdownLines } from "../../../lib/markdown-lines.ts";

export interface Passage {
  text: string;
  /** Its first and last line, counted from 1. */
  line: number;
  endLine: number;
  /** The headings that it is under, outermost first. */
  headings: string[];
  /** The bullets that it is nested in, outermost first, or the header of its table. */
  parents: string[];
  /** The JSON of the comment that ends a bullet which Brine has learned. */
  tag?: string;
  /** When it was last confirmed, if a comment at its end says so. */
  date?: string;
}

/** A longer passage becomes several. */
const LONGEST = 2000;
const LONGEST_HEADING = 200;
const MOST_PARENTS = 3;

const FRONT_MATTER =
  /^\s*-{3,}[ \t]*(?:ya?ml)?\n(?=\s*(?:#[^\n]*\n)*\w[\w -]*:).*?\n-{3,}[ \t]*(?=\n|$)/s;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})[ \t]*$/;
/** A rule across the page, or the one under a table's header. */
const RULE = /^[-*_|:\s]*$/;
const CODE_OR_COMMENT = /(`[^`\n]*`)|<!--(?:(?!<!--).)*?-->/gs;
const LAST_CONFIRMED = /^<!--\s*\{.*?"last"\s*:\s*"(\d{4}-\d\d-\d\d)/s;
const TAG = /^<!--\s*(\{.*\})\s*-->/s;

interface Block {
  kind: "text" | "code" | "heading";
  line: number;
  lines: string[];
  level?: number;
  /** How many lists it is in. */
  depth: number;
  isItem: boolean;
}

export function passagesOf(markdown: string): Passage[] {
  let byLevel: string[] = [];
  const parentsOf = nesting();
  return blocksOf(withPlainSpaces(markdown)).flatMap((block) => {
    const { kind, line, lines, level = 1 } = block;
    const written = lines.join("\n");
    const text = kind === "code" ? written : written.replace(CODE_OR_COMMENT, withoutComment);
    if (kind === "heading") {
      byLevel = byLevel.slice(0, level - 1);
      byLevel[level - 1] = text.trim().slice(0, LONGEST_HEADING);
      return [];
    }
    const headings = byLevel.filter(Boolean);
    const parents = parentsOf(block, text);
    const comment = written.slice(written.lastIndexOf("<!--"));
    const [date, tag] = [LAST_CONFIRMED.exec(comment)?.[1], TAG.exec(comment)?.[1]];
    return piecesOf(text, line).map((piece) => ({ ...piece, headings, parents, date, tag }));
  });
}

/** Returns a function that gives each block's parents. Call it for every block, in order. */
function nesting() {
  const byDepth: string[] = [];
  let table = { header: "", nextRow: 0 };
  return ({ depth, line, isItem }: Block, text: string): string[] => {
    const start = text.trim().slice(0, LONGEST_HEADING);
    byDepth.length = isItem ? depth - 1 : depth;
    const parents = byDepth.filter(Boolean).slice(-MOST_PARENTS);
    if (isItem) byDepth.push(start);
    if (!start.startsWith("|")) return parents;
    const isHeader = line !== table.nextRow;
    // The rule under a header takes a line.
    table = isHeader ? { header: start, nextRow: line + 2 } : { ...table, nextRow: line + 1 };
    return isHeader ? parents : [...parents, table.header];
  };
}

/** Replaces the non-breaking spaces and "•" bullets of text that was pasted from a web page. */
export function withPlainSpaces(text: string): string {
  return text.replaceAll("\u00a0", " ").replace(/^([ \t]*)[•◦▪](?=[ \t])/gm, "$1-");
}

function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = [];
  const lastClosing = markdown.lastIndexOf("-->");
  let hiddenUntil = FRONT_MATTER.exec(markdown)?.[0].length ?? 0;
  let open: Block | undefined;
  for (const [index, place] of markdownLines(markdown).entries()) {
    if (place.end < hiddenUntil) continue;
    const text = markdown.slice(Math.max(place.body, hiddenUntil), place.end);
    const depth = place.margins.filter((margin) => !isQuote(margin)).length;
    const start = (kind: Block["kind"], first = text, level?: number) => {
      blocks.push({
        kind,
        line: index + 1,
        lines: [first],
        level,
        depth,
        isItem: startsItem(place),
      });
      return blocks.at(-1);
    };
    const heading = HEADING.exec(text);
    const opensComment = /^\s*<!--/.test(text) && !text.includes("-->") && place.end < lastClosing;
    if (startsItem(place) || place.kind === "opening") open = undefined;

    if (place.fence) {
      if (place.kind === "opening") open = start("code", "");
      else open?.lines.push(place.kind === "closing" ? "" : text);
      if (place.kind === "closing") open = undefined;
    } else if (opensComment && !startsItem(place)) {
      open = undefined;
      hiddenUntil = markdown.indexOf("-->", place.end) + "-->".length;
    } else if (heading && !startsItem(place)) {
      start("heading", text.slice(heading[0].length), heading[1]?.length);
      open = undefined;
    } else if (open?.kind === "text" && place.margins.length === 0 && UNDERLINE.test(text)) {
      Object.assign(open, { kind: "heading", level: text.includes("=") ? 1 : 2 });
      open = undefined;
    } else if (RULE.test(text)) {
      open = undefined;
    } else if (open?.kind === "text" && !text.startsWith("|")) {
      open.lines.push(text.trim());
    } else {
      open = start("text");
    }
  }
  return blocks;
}

export function startsItem({ margins, continued }: MarkdownLine): boolean {
  return !margins.slice(continued).every(isQuote);
}

/** The HTML comments in a text, other than those in code. */
export function commentsIn(text: string): string[] {
  return [...text.matchAll(CODE_OR_COMMENT)].flatMap(([found, code]) => (code ? [] : found));
}

/** Keeps a comment's newlines, so that line numbers stay right. */
function withoutComment(found: string, code: string | undefined): string {
  return code ?? found.replace(/[^\n]+/g, "");
}

function piecesOf(text: string, firstLine: number) {
  const pieces: Pick<Passage, "text" | "line" | "endLine">[] = [];
  let line = firstLine;
  for (let start = 0; start < text.length; ) {
    const piece = text.slice(start, start + lengthOfPiece(text.slice(start, start + LONGEST + 1)));
    start += piece.length;
    const breaks = piece.split("\n").length - 1;
    const endLine = line + breaks - (start < text.length && piece.endsWith("\n") ? 1 : 0);
    if (piece.trim()) pieces.push({ text: piece.trim(), line, endLine });
    line += breaks;
  }
  return pieces;
}

/** Cuts at the end of a line if possible, or else of a sentence, or else of a word. */
function lengthOfPiece(text: string): number {
  if (text.length <= LONGEST) return text.length;
  const cuts = ["\n", ". ", "。", " "].map((mark) => text.lastIndexOf(mark, LONGEST - 1) + 1);
  const splitsPair = (text.codePointAt(LONGEST - 1) ?? 0) > 0xffff;
  return cuts.find((cut) => cut > LONGEST / 2) ?? LONGEST - Number(splitsPair);
}
