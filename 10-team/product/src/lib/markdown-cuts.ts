// The places at which Markdown can be cut, from the best kind to the worst.
import type { MarkdownLine } from "./markdown-lines.ts";
import type { MarkdownSlices } from "./markdown-slices.ts";

/** Returns the offsets between `from` and `to` at which one kind of cut is allowed, in order. */
type Cuts = (source: MarkdownSlices, from: number, to: number) => number[];

/** Chinese and Japanese have no spaces, so their punctuation counts too. */
const GAP = /(?<gap>[^\S\u00a0]+|[。！？；，、]+\s*)/g;
/**
 * Inline spans, which are not cut. Each pattern stops at its next delimiter, so the search is
 * linear.
 */
const SPANS = [
  /\\\S/,
  /(?<!`)(?<ticks>`{1,3})(?!`).+?\k<ticks>/,
  /!?\[[^[\]]*\]\([^()]*\)/,
  /(?<pair>\*\*|__|~~)\S.*?\k<pair>/,
  /(?<![\w*])\*[^*\s][^*]*\*/,
  /(?<!\w)_[^_\s][^_]*_/,
];
const GAP_OR_SPAN = new RegExp([GAP, ...SPANS].map(({ source }) => source).join("|"), "gs");
/** What would turn into a fence, a list, a heading or a quote if it came first on a line. */
const BLOCK_MARK = /^(?:```|~~~|>|(?:[-+*]|#+|\d+[.)])\s)/;

export const CUTS: Cuts[] = [
  beforeLines((line, previous) => line.continued === 0 && startsBlock(line, previous)),
  beforeLines(
    (line, previous) => startsBlock(line, previous) || line.continued < line.margins.length,
  ),
  beforeLines((line) => !line.fence),
  betweenCode,
  afterGaps(GAP_OR_SPAN),
  afterGaps(GAP),
];

function startsBlock(line: MarkdownLine, previous: MarkdownLine): boolean {
  return line.fence !== previous.fence || (!line.fence && previous.kind === "blank");
}

function beforeLines(passes: (line: MarkdownLine, previous: MarkdownLine) => boolean): Cuts {
  return (source, from, to) => {
    const lines = source.linesIn(from, to);
    return lines
      .filter((line, index) => index > 0 && passes(line, lines[index - 1] ?? line))
      .map(({ start }) => start);
  };
}

/** Never next to a fence, which would leave a block with nothing in it. */
function betweenCode(source: MarkdownSlices, from: number, to: number): number[] {
  const code = source.linesIn(from, to).filter(({ kind }) => kind === "code");
  return code.slice(1).map(({ start }) => start);
}

function afterGaps(pattern: RegExp): Cuts {
  return (source, from, to) => {
    const { start, end } = wordsIn(source, from, to);
    return [...source.text.slice(start, end).matchAll(pattern)]
      .filter((match) => match.groups?.gap && match.index > 0)
      .map((match) => start + match.index + match[0].length)
      .filter((at) => at < end && !BLOCK_MARK.test(source.text.slice(at, at + 12)))
      .filter(
        (at) => !/^\s*(`{3,}|~{3,})\s*$/.test(source.text.slice(start, Math.min(at, start + 80))),
      );
  };
}

/** The text of the first line in a range, without margins or fences: the part that may be cut. */
export function wordsIn(source: MarkdownSlices, from: number, to: number) {
  const line = source.linesIn(from, to).find(({ kind }) => kind === "text" || kind === "code");
  return { start: Math.max(from, line?.body ?? to), end: Math.min(to, line?.end ?? to) };
}
