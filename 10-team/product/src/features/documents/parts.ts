// Cuts a document's text into parts that each fit in a tool's result. Offsets count its lines.
import type { LineRange } from "../../core/converter.ts";
import { firstPart, type OutputLimits } from "../../lib/clip.ts";
import { excerpt } from "../../lib/text.ts";
import type { Section } from "./job.ts";

/** Left free for the caller's tag and its note on how to read on. */
const RESERVED = { bytes: 600, lines: 4 };
const LEAST_BYTES = 200;
/** A part has one picture for each 10 KiB that it may hold, which is about as many tokens. */
const BYTES_PER_PICTURE = 10 * 1024;
const MOST_PICTURES = 10;
const MOST_CONTENTS = 30;

interface Place extends Omit<Section, "text"> {
  line: number;
}

/** `pages` are the pages in this part that have to be drawn. */
export function partOf(sections: Section[], range: LineRange, limits: OutputLimits) {
  const { offset = 1, limit = Number.POSITIVE_INFINITY } = range;
  const room = Math.max(limits.output_bytes - RESERVED.bytes, LEAST_BYTES);
  const { lines, places } = layOut(sections, Math.floor(room / 2));
  const mostLines = Math.max(Math.min(limit, limits.output_lines - RESERVED.lines), 1);
  const pictures = places.filter(({ picture, line }) => picture && line >= offset);
  const mostPictures = Math.min(Math.ceil(room / BYTES_PER_PICTURE), MOST_PICTURES);
  const stop = Math.min(offset + mostLines, pictures[mostPictures]?.line ?? lines.length + 1);

  function linesWithin(bytes: number): string[] {
    let left = bytes;
    return lines.slice(offset - 1, stop - 1).filter((line) => {
      left -= Buffer.byteLength(line) + 1;
      return left >= 0;
    });
  }

  const isFirstOfSeveral = offset === 1 && linesWithin(room).length < lines.length;
  const contents = isFirstOfSeveral ? contentsOf(places, room / 4) : "";
  const shown = linesWithin(room - Buffer.byteLength(contents));
  const next = offset + shown.length;
  const position = `Lines ${offset} to ${next - 1} of ${lines.length}.`;
  return {
    text: shown.join("\n") + contents,
    pages: pictures.flatMap(({ picture, line }) => (picture && line < next ? picture : [])),
    more: next <= lines.length ? { position, offset: next } : undefined,
    lineCount: lines.length,
  };
}

/** The document's lines, none longer than `width` bytes, and the line at which each section starts. */
function layOut(sections: Section[], width: number) {
  const lines: string[] = [];
  const places: Place[] = [];
  for (const { text, ...about } of sections) {
    if (lines.length > 0) lines.push("");
    places.push({ ...about, line: lines.length + 1 });
    for (const line of text.split("\n")) addWrapped(line, width, lines);
  }
  return { lines, places };
}

function addWrapped(line: string, width: number, lines: string[]): void {
  const MOST_BYTES_PER_CHARACTER = 3;
  let rest = line;
  while (rest.length * MOST_BYTES_PER_CHARACTER > width) {
    const fitting = firstPart(rest, { output_bytes: width, output_lines: 1 });
    if (fitting.length === rest.length) break;
    const end = fitting.lastIndexOf(" ") + 1 || fitting.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  lines.push(rest);
}

/** Where sections start, so that the model can jump to one. Of many, it lists an even sample. */
function contentsOf(places: Place[], bytes: number): string {
  const BYTES_PER_ENTRY = 200;
  const most = Math.min(Math.floor(bytes / BYTES_PER_ENTRY), MOST_CONTENTS);
  const titled = places.filter(({ title }) => title);
  if (most === 0 || titled.length < 2) return "";
  const step = Math.ceil(titled.length / most);
  const entries = titled
    .filter((_, index) => index % step === 0)
    .map(({ title = "", line }) => `${excerpt(title, 45)} at ${line}`);
  return `\n[${step > 1 ? "Some offsets" : "Offsets"}: ${entries.join("; ")}.]`;
}
