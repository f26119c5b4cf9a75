// Characters that look the same to a reader, and that a model often cannot tell apart or type.
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const PLAIN = new Map(
  Object.entries({
    "'": "‘’‚‛′\u02bc",
    '"': "“”„‟″",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    " ": "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "...": "…",
    "": "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufe0f",
  }).flatMap(([plain, others]) => [...others].map((other) => [other, plain] as const)),
);

/** Spaces at a line's end, a letter with separate accents or Hangul parts, or one of `PLAIN`. */
export const VARIANT = new RegExp(
  String.raw`(?<![ \t])[ \t]+(?=\n)|.[\p{M}\u1160-\u11ff]+|${[...PLAIN.keys()].join("|")}`,
  "gu",
);

/** The plain form of one match of `VARIANT`. */
export function plainForm(variant: string): string {
  if (/^[ \t]+$/.test(variant)) return "";
  return [...variant.normalize("NFC")].map((each) => PLAIN.get(each) ?? each).join("");
}

/** Two texts look the same if this makes them equal. */
export function folded(text: string): string {
  return text.replace(VARIANT, plainForm);
}

/** Says which characters of `real` are not what `typed` has: `"’" (U+2019)`. */
export function oddCharacters(real: string, typed: string): string {
  const odd = [...new Set(real).difference(new Set(typed))];
  return odd.slice(0, 4).map(characterName).join(", ");
}

export function characterName(character: string): string {
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `${JSON.stringify(character)} (U+${code})`;
}

/**
 * The paths that an absolute path may mean. Each name that does not exist is replaced by the
 * look-alike names in its folder, if there are any.
 */
export function pathsLike(path: string): string[] {
  try {
    if (dirname(path) === path || exists(path)) return [path];
    const name = basename(path);
    return pathsLike(dirname(path)).flatMap((folder) => {
      const isMissing = exists(folder) && !exists(join(folder, name));
      const plain = folded(name);
      const alike = isMissing ? readdirSync(folder).filter((each) => folded(each) === plain) : [];
      return (alike.length > 0 ? alike : [name]).map((each) => join(folder, each));
    });
  } catch {
    // The error is reported later, when the path is opened.
    return [path];
  }
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
