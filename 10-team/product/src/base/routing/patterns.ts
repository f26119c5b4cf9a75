// A binding's pattern: matched in linear time, and ranked by how much of a source it spells out.
import type { RE2JS } from "re2js";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";

const LONGEST = 500;
const MOST_INSTRUCTIONS = 2500;

export function patterns(warn: (text: string) => void) {
  const compiled = new Map<string, RE2JS>();

  /** Throws if it is no usable pattern. */
  async function check(pattern: string): Promise<RE2JS> {
    const { RE2JS } = await import("re2js");
    try {
      if (pattern.length > LONGEST) throw new Error(`it is over ${LONGEST} characters long`);
      const regex = compiled.get(pattern) ?? RE2JS.compile(pattern);
      if (regex.programSize() > MOST_INSTRUCTIONS) throw new Error("it repeats too much");
      compiled.set(pattern, regex);
      return regex;
    } catch (error) {
      const cause = describeError(error).replace("error parsing regexp: ", "");
      throw new Error(
        `"${excerpt(pattern, 80)}" is not a usable regular expression (${excerpt(cause, 120)}). ` +
          "Write it like platform-telegram:123:.*",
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

/** How many characters every match must have as written. Of equals, the shorter pattern wins. */
export function specificity(pattern: string): number {
  const shortest = (choices: string) =>
    choices
      .replace(/.[?*]|.\{0[\d,]*\}/g, "")
      .replace(/[^x|]/g, "")
      .split("|")
      .reduce((first, second) => (second.length < first.length ? second : first));

  // Each character that stands for itself becomes an x, and each that stands for many a dot.
  let shape = pattern
    .slice(0, LONGEST)
    .replace(/\(\?[a-z]*:?|\{[\d,]*\}|\[(?:\\.|[^\]])*\]|\\.|[^.()|?*+^$]/gi, (piece) => {
      if (/^[({]./.test(piece)) return piece.startsWith("(") ? "(" : piece;
      return /^\[.|^\\[a-z]/i.test(piece) ? "." : "x";
    });
  for (let before = ""; shape !== before; ) {
    before = shape;
    shape = shape.replace(/\(([^()]*)\)([?*]?)/g, (_, inner, optional) =>
      optional ? "." : `${shortest(inner)}.`,
    );
  }
  return shortest(shape).length - pattern.length / (LONGEST + 1);
}
