// A binding's pattern: matched in linear time, and ranked by how specific it is.
import type { RE2JS } from "re2js";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";

const MAX_LENGTH = 500;
const MAX_INSTRUCTIONS = 2500;

export function patterns(warn: (text: string) => void) {
  const compiled = new Map<string, RE2JS>();

  /** Compiles the pattern, and throws if it is invalid or too large. */
  async function check(pattern: string): Promise<RE2JS> {
    const { RE2JS } = await import("re2js");
    try {
      if (pattern.length > MAX_LENGTH) throw new Error(`it is over ${MAX_LENGTH} characters long`);
      const regex = compiled.get(pattern) ?? RE2JS.compile(pattern);
      if (regex.programSize() > MAX_INSTRUCTIONS) throw new Error("it repeats too much");
      compiled.set(pattern, regex);
      return regex;
    } catch (error) {
      const cause = describeError(error).replace("error parsing regexp: ", "");
      throw new Error(
        `"${excerpt(pattern, 80)}" is not a usable regular expression (${excerpt(cause, 120)}). ` +
          "Write it like platform-<name>:123:.*",
      );
    }
  }

  async function matches(pattern: string, source: string): Promise<boolean> {
    try {
      return (await check(pattern)).matches(source);
    } catch (error) {
      warn(`A binding is ignored. ${describeError(error)}`);
      return false;
    }
  }

  return { check, matches };
}

/** The number of literal characters that every match has. In a tie, the shorter pattern is higher. */
export function specificity(pattern: string): number {
  const shortest = (choices: string) =>
    choices
      .replace(/.[?*]|.\{0[\d,]*\}/g, "")
      .replace(/[^x|]/g, "")
      .split("|")
      .reduce((first, second) => (second.length < first.length ? second : first));

  // Reduce the pattern to its shape: a literal becomes an x, and a character class a dot.
  let shape = pattern
    .slice(0, MAX_LENGTH)
    .replace(/\(\?[a-z]*:?|\{[\d,]*\}|\[(?:\\.|[^\]])*\]|\\.|[^.()|?*+^$]/gi, (piece) => {
      if (/^[({]./.test(piece)) return piece.startsWith("(") ? "(" : piece;
      return /^\[.|^\\[a-z]/i.test(piece) ? "." : "x";
    });
  // Replace each group, innermost first, with its shortest alternative.
  for (let before = ""; shape !== before; ) {
    before = shape;
    shape = shape.replace(/\(([^()]*)\)([?*]?)/g, (_, inner, optional) =>
      optional ? "." : `${shortest(inner)}.`,
    );
  }
  return shortest(shape).length - pattern.length / (MAX_LENGTH + 1);
}
