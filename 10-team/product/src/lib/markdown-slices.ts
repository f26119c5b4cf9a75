// Extracts a range of Markdown, and repairs fences and margins so that it renders the same alone.
import { lastPassing } from "./bisect.ts";
import { isQuote, type MarkdownLine, markdownLines } from "./markdown-lines.ts";

export type MarkdownSlices = ReturnType<typeof markdownSlices>;

export function markdownSlices(text: string) {
  const lines = markdownLines(text);

  /** The lines that overlap the range. */
  function linesIn(from: number, to: number): MarkdownLine[] {
    const indexAt = (offset: number) =>
      lastPassing(0, lines.length - 1, (index) => (lines[index]?.start ?? 0) <= offset);
    return lines.slice(indexAt(from), indexAt(to - 1) + 1);
  }

  function slice(from: number, to: number): string {
    const end = from + text.slice(from, to).trimEnd().length;
    const touched = linesIn(from, end);
    const [first, last] = [touched[0], touched.at(-1)];
    if (end === from || !first || !last) return "";

    const midLine = from > first.start;
    // Remove the indent of a list item whose bullet is outside the range, or it would render as
    // code.
    let orphaned = midLine ? first.margins.length : first.continued;
    const marginOf = (margins: string[]) =>
      margins.filter((margin, depth) => depth >= orphaned || isQuote(margin)).join("");

    const rows: string[] = [];
    if (first.fence && (midLine || first.kind !== "opening")) {
      const { indent, mark, language } = first.fence;
      rows.push(marginOf(first.margins) + indent + mark + language);
    }
    for (const line of touched) {
      if (line !== first) orphaned = Math.min(orphaned, line.continued);
      const start = Math.max(line.start, from);
      if (orphaned === 0) {
        rows.push(text.slice(start, end));
        break;
      }
      const body = text.slice(from > line.start ? from : line.body, Math.min(line.end, end));
      rows.push(marginOf(line.margins) + body);
    }
    if (last.fence && last.kind !== "closing") {
      const under = last.margins.map((each) => (isQuote(each) ? each : each.replace(/\S/g, " ")));
      rows.push(marginOf(under) + last.fence.indent + last.fence.mark);
    }
    return rows.join("\n").trimEnd();
  }

  /** Skips white space, but not the indent of a line. */
  function nextStart(from: number): number {
    const word = /\S|$/g;
    word.lastIndex = from;
    const at = word.exec(text)?.index ?? text.length;
    const start = linesIn(at, at + 1)[0]?.start ?? at;
    return start >= from && at < text.length ? start : at;
  }

  return { text, linesIn, slice, nextStart };
}
