// Turns the argument text of a tool call into its input. A call that was cut off is never completed.
import { isMap, parseJson } from "../lib/json.ts";

/** The one field of an input that could not be read. It holds the start of the text. */
const UNREADABLE = "INVALID_JSON";
const KEPT_CHARACTERS = 2000;

/** Always an object, so that the call can be stored and answered. */
export function callInput(text: string): Record<string, unknown> {
  if (["", "null", "[]"].includes(text.trim())) return {};
  const value = parseLoosely(text);
  // Some servers encode the arguments twice.
  const input = typeof value === "string" ? parseLoosely(value) : value;
  return isMap(input) ? input : { [UNREADABLE]: text.slice(0, KEPT_CHARACTERS).toWellFormed() };
}

export function isUnreadable(input: unknown): boolean {
  return isMap(input) && Object.hasOwn(input, UNREADABLE);
}

/**
 * Parses JSON, and repairs only unambiguous mistakes: a code fence, a trailing comma, and a raw line break
 * or a lone backslash in a string. Repair libraries do more than is safe for a command: they close
 * a string that was cut off, and turn `\d` into `d`.
 */
export function parseLoosely(text: string): unknown {
  const strict = parseJson(text);
  if (strict !== undefined) return strict;
  const inner = /^```(?:json)?(.*)```$/is.exec(text.trim())?.[1] ?? text;
  const repaired = inner.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|(?<![[{,]),(?=\s*[}\]])/gs, (found) =>
    found === "," ? "" : repairString(found),
  );
  return parseJson(repaired);
}

function repairString(literal: string): string {
  const escapes = /\\(?:u[\da-f]{4}|.)/gis;
  const found = new Set(literal.match(escapes));
  const isValid = (escaped: string) => parseJson(`"${escaped}"`) !== undefined;
  const invalid = new Set([...found].filter((escaped) => !isValid(escaped)));
  // In "C:\new\dir" nobody can tell what \n is, and \' may or may not keep its backslash.
  const isAmbiguous = [...found].some((escaped) => /^\\[bfnrt'\\]/.test(escaped));
  if (invalid.size > 0 && isAmbiguous) return literal;
  return literal
    .replace(escapes, (escaped) => (invalid.has(escaped) ? `\\${escaped}` : escaped))
    .replace(/[\n\r\t]/g, (raw) => JSON.stringify(raw).slice(1, -1));
}
