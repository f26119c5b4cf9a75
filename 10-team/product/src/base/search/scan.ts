// Finds the matching lines in text that comes in pieces, never holding much more than one piece.

import type { Pace } from "./pace.ts";
import type { Cuts, Regex } from "./regex.ts";

const SHOWN = 300;
const SHOWN_BEFORE_MATCH = 100;

interface Scan {
  regex: Regex;
  pace: Pace;
  /** Called for a line in which a match of over `overlap` characters could have been missed. */
  onPossibleMiss(overlap: number): void;
}

export async function* matchingLines(
  chunks: AsyncIterable<string>,
  { regex, pace, onPossibleMiss }: Scan,
): AsyncGenerator<{ number: number; text: string }> {
  const overlap = Math.floor(regex.window / 4);
  let number = 1;
  /** The line that has not ended yet, or as much of its end as is still needed. */
  let open = "";
  /** Set while in a line that is too long to hold, which is searched in overlapping pieces. */
  let long: { found: boolean } | undefined;

  function* search(text: string, goesOn: boolean) {
    if (long?.found) return;
    const cuts = { before: long !== undefined, after: goesOn };
    const at = regex.find(text, cuts.before || cuts.after ? cuts : undefined);
    if (goesOn) long = { found: at !== undefined };
    if (at !== undefined) yield { number, text: around(text, at, cuts) };
    else if (long && !goesOn) onPossibleMiss(overlap);
  }

  for await (const piece of inPieces(chunks, regex.window)) {
    if (pace.isDue) await pace.pause();
    const text = (open + piece).replaceAll("\r\n", "\n");
    const worthTrying = long !== undefined || regex.couldMatchIn(text);
    let from = 0;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", from)) {
      if (worthTrying) yield* search(text.slice(from, end), false);
      long = undefined;
      number++;
      from = end + 1;
    }
    open = text.slice(from);
    if (open.length > regex.window) {
      yield* search(open.replace(/\r$/, ""), true);
      // Keep three more characters: one on each side of a match, and one for a carriage return.
      open = open.slice(-overlap - 3);
    }
  }
  if (open !== "") yield* search(open, false);
}

async function* inPieces(chunks: AsyncIterable<string>, length: number) {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += length) yield chunk.slice(at, at + length);
  }
}

/** A short line whole, or else the part of it around the match. */
function around(line: string, at: number, cuts: Cuts): string {
  const start = Math.max(0, Math.min(at - SHOWN_BEFORE_MATCH, line.length - SHOWN));
  const end = start + SHOWN;
  const part = line.slice(start, end).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
  const before = cuts.before || start > 0 ? "…" : "";
  const after = cuts.after || end < line.length ? "…" : "";
  // A slice would keep the whole piece that it came from in memory. A copy does not.
  return structuredClone(before + part + after);
}
