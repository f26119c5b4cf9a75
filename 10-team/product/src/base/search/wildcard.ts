// Matches paths against *, ?, [a-z] and **, as git does. A regular expression for `*a*a*a*a*b` can
// take exponential time. This takes at most the pattern's length times the path's.

/** Stands for any run of items: `*` among characters, `**` among the names in a path. */
const ANY = Symbol("any");
type Step = typeof ANY | ((item: string) => boolean);

/** One step for each name in a path. */
export type Wildcard = Step[];

export const LONGEST_WILDCARD = 1000;

/** An escape, a set or a character. With its `]` optional, an unclosed set never backtracks. */
const TOKEN = /\\.|\[[!^]?(\]?(?:\[:[a-z]{5,6}:\]|\\.|[^\\\]])*)(\])?|./gsu;
const SET_MEMBER = /\[:([a-z]{5,6}):\]|\\?(.)(?:-\\?(.))?/gsu;
const CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \t",
  cntrl: "\0-\x1f\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: " \t\n\r",
  upper: "A-Z",
  xdigit: "a-fA-F0-9",
};

/** A pattern with no slash in it matches at any depth. Throws if a `[` is never closed. */
export function parseWildcard(pattern: string): Wildcard {
  const names: RegExpExecArray[][] = [[]];
  for (const token of pattern.replace(/^\//, "").matchAll(TOKEN)) {
    if (token[0] === "/") names.push([]);
    else names.at(-1)?.push(token);
  }
  const steps = names.map(nameStep);
  // `build/**` is what lies in build, and not build itself.
  if (steps.at(-1) === ANY) steps.push(() => true);
  return pattern.includes("/") ? steps : [ANY, ...steps];
}

export function matchesPath(wildcard: Wildcard, names: string[]): boolean {
  // Nearly every path fails on its last name, which is much quicker to try alone.
  const last = wildcard.at(-1);
  return (last === ANY || last?.(names.at(-1) ?? "") === true) && matches(wildcard, names);
}

/** Whether anything in this folder could match. */
export function couldMatchIn(wildcard: Wildcard, folder: string[]): boolean {
  for (const [index, name] of folder.entries()) {
    const step = wildcard[index];
    if (step === ANY) return true;
    if (!step?.(name)) return false;
  }
  return wildcard.length > folder.length;
}

/** After a mismatch, only the latest ANY takes one more item. Backtracking further cannot help. */
function matches(steps: Step[], items: string[]): boolean {
  let next = 0;
  let retry: { next: number; at: number } | undefined;
  for (let at = 0; at < items.length; ) {
    const step = steps[next++];
    if (step === ANY) retry = { next, at };
    else if (step?.(items[at] ?? "")) at++;
    else if (!retry) return false;
    else {
      next = retry.next;
      at = ++retry.at;
    }
  }
  return steps.slice(next).every((step) => step === ANY);
}

function nameStep(tokens: RegExpExecArray[]): Step {
  const pattern = tokens.map(([text]) => text).join("");
  if (/^\*{2,}$/.test(pattern)) return ANY;
  const plain = pattern.split(/[*?[\]\\]/);
  if (plain.length === 1) return (name) => name === pattern;
  const [start = "", end = ""] = [plain[0], plain.at(-1)];
  const steps = tokens.map(characterStep);
  return (name) => name.endsWith(end) && name.startsWith(start) && matches(steps, [...name]);
}

function characterStep([token, members, closing]: RegExpExecArray): Step {
  if (token === "*") return ANY;
  if (token === "?") return () => true;
  if (members === undefined) {
    const literal = token.replace(/^\\/, "");
    return (character) => character === literal;
  }
  if (!closing) {
    throw new Error("A [ in the glob is never closed. To match the character itself, write \\[.");
  }
  const negated = /^\[[!^]/.test(token);
  const ranges = rangesOf(members);
  return (character) =>
    negated !== ranges.some(([low, high]) => character >= low && character <= high);
}

function rangesOf(members: string): [string, string][] {
  return [...members.matchAll(SET_MEMBER)].flatMap(([, name, low = "", high = low]) => {
    if (name) return rangesOf(CLASSES[name] ?? "");
    return [[low, high < low ? low : high]];
  });
}
