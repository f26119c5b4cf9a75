// Text at a position on a PDF's page, and the distances between such pieces.

/** A stretch of the page's width. */
export interface Span {
  left: number;
  right: number;
}

/** A word, or a phrase of several. */
export interface Word extends Span {
  text: string;
  /** The height of its middle above the foot of the page. */
  middle: number;
  height: number;
  /** Whether the file has a space before it, and not only a gap. */
  followsSpace?: boolean;
}

/** Phrases, from left to right. */
export type Line = Word[];

/** In heights of the text. */
export const PARAGRAPH_GAP = 1.7;

/** Negative if they overlap. */
export function gapBetween(first: Span, second: Span): number {
  return Math.max(second.left - first.right, first.left - second.right);
}

/** In heights of the text. */
export function distance([above]: Line, [below]: Line): number {
  return above && below ? Math.abs(above.middle - below.middle) / below.height : 0;
}
