// Finds which quotes, lists and code block each line of Markdown is in. The `marked` library does
// not fit: it gives no offsets, and takes more than linear time on some text.

const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?: {1,4}(?! )|[ \t]|$)/;
const OPENING = /^( {0,3})(`{3,64}(?!.*`)|~{3,64}(?!~))[ \t]*(\S{0,32})/s;
const CLOSING = /^ {0,3}(`+|~+)[ \t]*$/;
const DEEPEST = 10;

export interface MarkdownLine {
  start: number;
  /** Where its text starts, after the margins. */
  body: number;
  end: number;
  /** The prefix that each enclosing quote or list item adds to the line, outermost first. */
  margins: string[];
  /** How many of those quotes and list items began on an earlier line. */
  continued: number;
  kind: "blank" | "text" | "opening" | "code" | "closing";
  fence?: { indent: string; mark: string; language: string };
}

export function markdownLines(markdown: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  /** The margins with which the quotes and list items that are still open began. */
  let open: string[] = [];
  for (const whole of markdown.split("\n")) {
    const previous = lines.at(-1);
    const margins = continuing(open, whole);
    let continued = margins.length;
    const goesOn = continued === open.length && previous?.kind !== "closing";
    const inherited = goesOn ? previous?.fence : undefined;
    if (!inherited) addNew(margins, whole);

    const text = whole.slice(margins.join("").length);
    const fence = inherited ?? fenceOf(text);
    const kind = kindOf(text, inherited, fence);
    if (kind === "text" && previous?.kind === "text" && margins.length === continued) {
      // A paragraph may continue without its margins ("lazy continuation" in CommonMark).
      for (; continued < open.length; continued++) margins.push("");
    } else {
      open = [...open.slice(0, continued), ...margins.slice(continued)];
    }
    const start = previous ? previous.end + 1 : 0;
    const end = start + whole.length;
    lines.push({ start, body: end - text.length, end, margins, continued, kind, fence });
  }
  return lines;
}

export function isQuote(margin: string): boolean {
  return margin.includes(">");
}

function continuing(open: string[], line: string): string[] {
  const margins: string[] = [];
  let rest = line;
  for (const first of open) {
    const margin = isQuote(first) ? QUOTE.exec(rest)?.[0] : indentOf(rest, first.length);
    if (margin === undefined) break;
    margins.push(margin);
    rest = rest.slice(margin.length);
  }
  return margins;
}

function indentOf(text: string, width: number): string | undefined {
  const [indent = ""] = /^ *\t?/.exec(text.slice(0, width)) ?? [];
  const enough = indent.length === width || indent.endsWith("\t") || indent === text;
  return enough ? indent : undefined;
}

function addNew(margins: string[], line: string): void {
  while (margins.length < DEEPEST) {
    const rest = line.slice(margins.join("").length);
    const [margin] = QUOTE.exec(rest) ?? ITEM.exec(rest) ?? [];
    if (!margin) return;
    margins.push(margin);
  }
}

type Fence = MarkdownLine["fence"];

function fenceOf(text: string): Fence {
  const [, indent = "", mark, language = ""] = OPENING.exec(text) ?? [];
  return mark ? { indent, mark, language } : undefined;
}

function kindOf(text: string, inherited: Fence, fence: Fence): MarkdownLine["kind"] {
  if (text.trim() === "") return "blank";
  if (!inherited) return fence ? "opening" : "text";
  return CLOSING.exec(text)?.[1]?.startsWith(inherited.mark) ? "closing" : "code";
}
