// Types and helpers shared by the readers of other programs' sessions.
import { createReadStream } from "node:fs";
import type { Entry } from "../../../../src/core/entries.ts";
import type { CallBlock } from "../../../../src/core/model.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { readLines, TOO_LONG } from "../../lib/lines.ts";
import { checkFile } from "../../lib/plain-file.ts";
import { decodeStream } from "../../lib/text-file.ts";

/** A line that is not blank. Its value is empty if it is not a JSON object. */
export interface Line {
  number: number;
  value: Record<string, unknown>;
}

export interface Losses {
  /** Notes something that was understood, but has no equivalent in Brine. */
  leftOut(what: string): void;
  damaged(line: number): void;
}

export interface Converted {
  /** Identifies the session, even if its file is moved. */
  key: string;
  timestamp?: string;
  agent?: string;
  cwd?: string;
  entries: Entry[];
}

export async function linesOf(file: string, maxLength: number): Promise<Line[]> {
  checkFile(file, file);
  const lines: Line[] = [];
  let number = 0;
  for await (const text of readLines(decodeStream(createReadStream(file)), maxLength)) {
    number++;
    if (text !== TOO_LONG && text.trim() === "") continue;
    const value = text === TOO_LONG ? undefined : parseJson(text.trim());
    lines.push({ number, value: isMap(value) ? value : {} });
  }
  return lines;
}

/** A time with no offset is taken to be in this machine's zone. */
export function isoTime(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return new Date(value).toJSON() ?? undefined;
}

/** Other providers allow names and inputs that Anthropic's API would refuse in a history. */
export function callBlock(id: string, name: string, input: unknown): CallBlock {
  const safeName = name.replace(/[^\w-]/g, "_").slice(0, 64) || "tool";
  return { type: "tool_use", id, name: safeName, input: isMap(input) ? input : { input } };
}
