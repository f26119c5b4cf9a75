// Shows how a file differs from the version that /undo would put back.
import { structuredPatch } from "diff";
import { isBinary } from "../../lib/plain-file.ts";
import { MASK, redact } from "../../lib/secrets.ts";
import { MIB } from "../../lib/text.ts";
import { unicodeEncoding } from "../../lib/text-file.ts";
import type { Move } from "./plan.ts";

const LONGEST_LINE = 300;

/** `old` and `present` are the contents of `move.target` and `move.current`, or empty if not files. */
export function diffLines(move: Move, old: Buffer, present: Buffer, secrets: string[]): string[] {
  const { target, current } = move;
  const lines = [];
  if (target && current && "mode" in target && "mode" in current && target.mode !== current.mode) {
    lines.push(`mode ${target.mode.toString(8)} → ${current.mode.toString(8)}`);
  }
  if (target?.type === "link") lines.push(`-link to ${target.target}`);
  if (current?.type === "link") lines.push(`+link to ${current.target}`);

  if ([old, present].some((bytes) => bytes.length > MIB || isBinary(bytes))) {
    lines.push(`binary or large: ${old.length} → ${present.length} bytes`);
  } else {
    lines.push(...hunks(textOf(old, secrets), textOf(present, secrets)));
  }
  // Mask before shortening, or the start of a secret could remain.
  return lines.map((line) => shortened(redact(line, secrets)));
}

function textOf(bytes: Buffer, secrets: string[]): string {
  const text = new TextDecoder(unicodeEncoding(bytes)).decode(bytes);
  return redact(text, secrets).replace(/\[secret [\da-f]{6}\]/g, MASK);
}

function hunks(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: 1000 });
  const marked = (mark: string, text: string) =>
    (text ? text.replace(/\n$/, "").split("\n") : []).map((line) => mark + line);
  // So much has changed that the file is shown as replaced whole.
  if (!patch) return [...marked("-", before), ...marked("+", after)];
  const lines = patch.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart || 1}`, ...hunk.lines]);
  return lines.filter((line) => !line.startsWith("\\"));
}

function shortened(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;
}
