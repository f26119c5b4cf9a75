// Runs the model's regular expression on RE2, which takes linear time and never backtracks.
import { RE2JS } from "re2js";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";

const LONGEST_PATTERN = 2000;
/** A repeat counts in full: a{1000} is a thousand instructions. */
const MOST_INSTRUCTIONS = 2500;
/** The work that one call to the engine may take, since nothing can interrupt it. */
const MOST_STEPS = 2_000_000;
/** What the engine adds to its error messages: a prefix, and our own (?m) flag. */
const ENGINE_NOISE = /^error parsing regexp: |(?<=`)\(\?m\)/g;

/** For a piece of a long line: whether it is cut off at its start, and at its end. */
export interface Cuts {
  before: boolean;
  after: boolean;
}

export class Regex {
  /** The most characters to search in one go. */
  readonly window: number;
  readonly #pattern: string;
  readonly #compiled = new Map<string, RE2JS>();
  /** \A, \z and (?-m) tell one line from many, so they have to see each line alone. */
  readonly #needsLines: boolean;

  constructor(pattern: string) {
    const size = pattern.length > LONGEST_PATTERN ? Infinity : this.#compile(pattern).programSize();
    if (size > MOST_INSTRUCTIONS) {
      throw new Error("The pattern is too large. Shorten it, or use * in place of {n} repeats.");
    }
    this.window = Math.min(64 * 1024, Math.floor(MOST_STEPS / size));
    this.#pattern = pattern;
    this.#needsLines = /\\[Az]|\(\?[a-zU]*-/.test(pattern);
  }

  /** Rules out many lines at once, which is much quicker than trying each. */
  couldMatchIn(lines: string): boolean {
    return this.#needsLines || this.#compile(this.#pattern).test(lines);
  }

  /** Where the first match starts in a line, or in a piece of one. */
  find(text: string, cuts?: Cuts): number | undefined {
    // A match must leave a character between itself and a cut, or ^, $ and \b would match there.
    const [before, after] = [cuts?.before, cuts?.after].map((cut) => (cut ? "." : ""));
    const source = cuts ? `${before}(?:${withoutQuoting(this.#pattern)})${after}` : this.#pattern;
    const regex = this.#compile(source);
    if (!regex.test(text)) return undefined;
    const matcher = regex.matcher(text);
    return matcher.find() ? matcher.start() : undefined;
  }

  #compile(source: string): RE2JS {
    try {
      const regex = this.#compiled.get(source) ?? RE2JS.compile(source, RE2JS.MULTILINE);
      this.#compiled.set(source, regex);
      return regex;
    } catch (error) {
      const cause = excerpt(describeError(error).replace(ENGINE_NOISE, ""), 200);
      throw new Error(
        `The pattern is not a valid regular expression: ${cause}. Put \\ before punctuation to ` +
          "match it literally. Lookahead, lookbehind and backreferences are not supported.",
      );
    }
  }
}

/** Expands \Q…\E, since an unclosed \Q would also quote whatever is appended to the pattern. */
function withoutQuoting(pattern: string): string {
  return pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (found, quoted?: string) =>
    quoted === undefined ? found : RE2JS.quote(quoted),
  );
}
