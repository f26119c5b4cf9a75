// Parses a glob as a model writes it: wildcards, {a,b} choices, and perhaps a path in front.

import { sep } from "node:path";
import { folded } from "../../lib/look-alike.ts";
import { count, excerpt } from "../../lib/text.ts";
import { couldMatchIn, LONGEST_WILDCARD, matchesPath, parseWildcard } from "./wildcard.ts";

const MOST_CHOICES = 100;
/** Braces with a comma in them, and no other braces. */
const INNERMOST = /(?<!\\)\{([^{},]*,[^{}]*)\}/;

/** Both methods take a path's segments, counted from where the search starts. */
export interface Glob {
  matches(names: string[]): boolean;
  couldMatchIn(names: string[]): boolean;
}

/** `starts` are the ways to spell the absolute path of the folder in which the search starts. */
export function parseGlob(typed: string, starts: string[]): Glob {
  if (typed.length > LONGEST_WILDCARD) {
    throw new Error(`The glob is over ${count(LONGEST_WILDCARD, "character")}. Shorten it.`);
  }
  if (typed.startsWith("!")) throw new Error("A glob cannot exclude. Say which files you want.");
  const choices = expand(typed).map((choice) => fromStart(choice, starts));
  const wildcards = [...new Set([...choices, ...choices.map(folded)])].map(parseWildcard);
  /** A name also matches in its plain form, so that `it's*` finds `it’s.txt`. */
  const anyOf = (test: typeof matchesPath) => (names: string[]) => {
    const isAscii = !names.some((name) => /\P{ASCII}/u.test(name));
    const forms = isAscii ? [names] : [names, names.map(folded)];
    return forms.some((form) => wildcards.some((wildcard) => test(wildcard, form)));
  };
  return { matches: anyOf(matchesPath), couldMatchIn: anyOf(couldMatchIn) };
}

function expand(pattern: string): string[] {
  const choices = new Set([pattern]);
  // A set's loop also visits what is added on the way.
  for (const choice of choices) {
    const braces = INNERMOST.exec(choice);
    if (!braces) continue;
    choices.delete(choice);
    const before = choice.slice(0, braces.index);
    const after = choice.slice(braces.index + braces[0].length);
    for (const option of braces[1]?.split(",") ?? []) choices.add(before + option.trim() + after);
    if (choices.size > MOST_CHOICES) {
      throw new Error(`The braces in the glob make over ${MOST_CHOICES} choices. Use * instead.`);
    }
  }
  return [...choices];
}

/** Rewrites the pattern as a .gitignore line, in which a leading slash anchors it to the start. */
function fromStart(pattern: string, starts: string[]): string {
  const prefixes = starts.map((start) => `${start.replaceAll(sep, "/").replace(/\/$/, "")}/`);
  const prefix = prefixes.find((start) => pattern.startsWith(start));
  const local = prefix ? `./${pattern.slice(prefix.length)}` : pattern;
  if (/^(~?|[a-z]:)\/|(^|\/)\.\.($|\/)/i.test(local)) {
    throw new Error(
      `${excerpt(pattern, 100)} leads outside the folder that is searched. ` +
        "Give the folder as path, and a glob that starts from there.",
    );
  }
  if (!local.includes("/")) return local;
  const names = local.replace(/\/$/, "/**").split("/");
  return `/${names.filter((name) => name !== "" && name !== ".").join("/")}`;
}
