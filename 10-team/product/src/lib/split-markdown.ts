// Cuts Markdown into messages that each fit a platform's limit, and each read well alone.
import { lastPassing } from "./bisect.ts";
import { CUTS, wordsIn } from "./markdown-cuts.ts";
import { type MarkdownSlices, markdownSlices } from "./markdown-slices.ts";

type Fits = (from: number, to: number) => boolean;

/**
 * A block, line or word that fits in one part is not cut. A code block that does not fit is closed
 * and reopened. `sizeOf` is called about a dozen times per part, on text of up to twice `most`.
 */
export function splitMarkdown(
  markdown: string,
  most: number,
  sizeOf = (part: string) => part.length,
): string[] {
  const source = markdownSlices(markdown.replace(/\r\n?/g, "\n"));
  const { text } = source;
  const longest = 2 * most + 2;
  const graphemes = new Intl.Segmenter();
  const fits: Fits = (from, to) =>
    text.slice(from, to).trimEnd().length < longest && sizeOf(source.slice(from, to)) <= most;

  /** The furthest cut that fits, between `start` and `end`. Or `start`, if there is none. */
  function cutInsideWord(start: number, end: number, passes: (to: number) => boolean): number {
    const whole = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
    const last = Math.min(end, start + longest);
    const reach = whole(lastPassing(start + 1, last, (at) => passes(whole(at))));
    const around = graphemes.segment(text.slice(start, reach + 2));
    const tidy = start + (around.containing(reach - start)?.index ?? reach - start);
    return tidy > start && passes(tidy) ? tidy : reach;
  }

  function partFrom(from: number): { part: string; to: number } {
    // Far enough to see whether what does not fit in this part would fit in the next.
    const lookahead = Math.min(text.length, from + 2 * longest);
    const { cut, within } = bestCut(source, from, lookahead, fits);
    let to = cut;
    if (within) {
      const { start, end } = wordsIn(source, cut, within);
      const further = cutInsideWord(start, end - 1, (at) => fits(from, at));
      if (further > start) to = further;
    }
    if (to > from) return { part: source.slice(from, to), to };

    // There is no room even for the fences or margins, so this part goes without.
    to = cutInsideWord(from, within ?? lookahead, (at) => sizeOf(text.slice(from, at)) <= most);
    if (to <= from) throw new Error(`A limit of ${most} leaves no room for a single character.`);
    return { part: text.slice(from, to), to };
  }

  const parts: string[] = [];
  for (let from = source.nextStart(0); from < text.length; ) {
    const { part, to } = partFrom(from);
    if (part.trim() !== "") parts.push(part);
    from = source.nextStart(to);
  }
  return parts;
}

/** If the word after the cut is too long for any part, `within` is the offset of its end. */
function bestCut(source: MarkdownSlices, from: number, lookahead: number, fits: Fits) {
  if (fits(from, lookahead)) return { cut: lookahead };
  let [cut, next] = [from, lookahead];
  for (const cutsIn of CUTS) {
    const cuts = cutsIn(source, cut, next);
    if (cuts.length === 0) continue;
    const last = lastPassing(0, cuts.length - 1, (index) => fits(from, cuts[index] ?? next));
    [cut, next] = [cuts[last] ?? cut, cuts[last + 1] ?? next];
    if (cut > from && fits(cut, next)) return { cut };
  }
  return { cut, within: next };
}
