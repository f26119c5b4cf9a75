// Wraps web text in a tag that marks it as untrusted. It is cut to size first, so that no later cut
// removes the closing tag.

import { envelope } from "../../../../src/core/envelope.ts";
import { firstPart, type OutputLimits } from "../../lib/clip.ts";
import { excerpt } from "../../lib/text.ts";

const LONGEST_CHARACTER = 4;

/** `cutNote` is told how many characters were shown, if that was not all of them. */
export function untrusted(
  text: string,
  source: string,
  limits: OutputLimits,
  cutNote: (shown: number) => string,
): string {
  const attributes = { source: excerpt(source, 200) };
  const wrap = (part: string) => envelope("untrusted_web_content", part, attributes);
  const most = firstPart(text, limits);
  const wrapping = Buffer.byteLength(wrap(most)) - Buffer.byteLength(most);
  const output_bytes = Math.max(limits.output_bytes - wrapping, LONGEST_CHARACTER);
  const part = firstPart(text, { ...limits, output_bytes });
  return part.length === text.length ? wrap(part) : `${wrap(part)}\n${cutNote(part.length)}`;
}
