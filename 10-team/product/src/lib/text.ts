// String helpers.
import { mapStrings } from "./json.ts";
import { offsetAt } from "./zone-offset.ts";

export const MIB = 1024 * 1024;

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const ESCAPE_SEQUENCES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
/** Control characters other than tab and line feed, and those that reorder the text around them. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Removes control sequences, so that text cannot move the cursor or set the clipboard. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCES, "").replace(CONTROLS, "");
}

/** Writes invisible characters as escapes, for text that a person must be able to check. */
export function revealed(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\p{Cf}]/gu, (hidden) => {
    return `\\u{${hidden.codePointAt(0)?.toString(16)}}`;
  });
}

/** A tool call's whole input, with invisible characters escaped, for a permission question. */
export function spelledOut(input: unknown): string {
  const fields = Object.entries(input ?? {}).map(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return `  ${name}: ${revealed(text).replaceAll("\n", "\n  │ ")}`;
  });
  return fields.join("\n");
}

/** The start of a text, on one line of at most `most` characters. */
export function excerpt(text: string, most: number): string {
  const start = text.trim().slice(0, most * 8);
  const line = start.replace(/\s+/g, " ");
  const fits = line.length <= most || [...line].length <= most;
  const whole = fits && start.length === text.trim().length;
  return whole ? line : `${[...line].slice(0, most - 1).join("")}…`;
}

/** A Markdown code block that nothing in the text can close. */
export function fenced(text: string): string {
  const longest = text.match(/`+/g)?.reduce((most, run) => Math.max(most, run.length), 2) ?? 2;
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

export function count(number: number, noun: string): string {
  // Avoids `toLocaleString`, whose first call adds about 10% to start-up time.
  const digits = Number.isInteger(number)
    ? String(number).replace(/\B(?=(\d{3})+$)/g, ",")
    : number.toLocaleString("en");
  return `${digits} ${noun}${number === 1 ? "" : "s"}`;
}

/** A time as `2026-01-31 09:30`. With no zone it is in this machine's. */
export function localTime(when: Date | string | number, timeZone?: string): string {
  const time = new Date(when).getTime();
  if (Number.isNaN(time)) return "at an unknown time";
  const shifted = new Date(time + offsetAt(time, timeZone));
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/** The date as `2026-01-31`. With no zone it is in this machine's. */
export function dayOf(time: Date | string | number, timeZone?: string): string {
  return localTime(time, timeZone).slice(0, 10);
}

export function tooLarge(what: string, maxBytes: number): string {
  const limit = maxBytes % MIB === 0 ? `${maxBytes / MIB} MiB` : count(maxBytes, "byte");
  return `${what} is over the limit of ${limit}.`;
}

/** Replaces lone surrogates in JSON-like data. Returns `value` itself if it has none. */
export function wellFormed<Value>(value: Value): Value {
  return isWellFormed(value) ? value : mapStrings(value, (text) => text.toWellFormed());
}

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (Array.isArray(value)) return value.every(isWellFormed);
  if (typeof value !== "object" || value === null) return true;
  for (const key in value) {
    if (!key.isWellFormed() || !isWellFormed(Reflect.get(value, key))) return false;
  }
  return true;
}
