// Whether an allow rule covers one command, and which rule to suggest for it.
import { ANY, fits, quoted } from "../rule.ts";
import type { PlainCommand } from "./plain.ts";
import { programOf } from "./words.ts";

/** These only read and print, whatever their arguments, apart from the options in `UNSAFE`. */
const READERS = new Set(
  `basename cat cmp comm cut df diff dirname du echo free grep head id jq ls md5sum nl nproc pwd
  readlink realpath rev rg seq sha256sum sleep sort stat tac tail tr tree uname uptime wc which
  whoami`.split(/\s+/),
);
const GIT_READERS = "blame describe diff log ls-files rev-parse shortlog show status".split(" ");

/** Options that write a file or run a program. Long ones can be abbreviated, and short ones joined. */
const UNSAFE = new Map([
  ["git", /^--(ou|ext(-|$)|textc|exec|config|git-dir|work-tree|upl|receive|op|help)|^-[cCO]/],
  ["find", /^-(exec|ok|delete|fprint|fls)/],
  ["rg", /^--(pre|hostname-bin|search-zip)(=|$)|^-[^-]*z/],
  ["sort", /^--(o|co|t)|^-[^-]*[oT]/],
  ["tree", /^-[^-]*[oR]/],
]);

export function covers(pattern: string[], command: PlainCommand): boolean {
  const { words, hasInput } = command;
  // `bash(python3)` must not cover `echo CODE | python3`.
  if (hasInput && pattern.at(-1) !== ANY && !readerIn(words)) return false;
  const isSpelledOut = (word: string) => !word.includes(ANY) && pattern.includes(word);
  return unsafeIn(words).every(isSpelledOut) && fitsWords(words, pattern);
}

/** Allows any arguments for a read-only program, and otherwise only the exact command. */
export function suggestFor({ words }: PlainCommand): string {
  const reader = unsafeIn(words).length === 0 && readerIn(words);
  return `bash(${reader ? `${reader} *` : words.map(quoted).join(" ")})`;
}

export function onlyReads({ words }: PlainCommand): boolean {
  return unsafeIn(words).length === 0 && readerIn(words) !== undefined;
}

function readerIn([program = "", next = ""]: string[]): string | undefined {
  if (program === "git" && GIT_READERS.includes(next)) return `git ${next}`;
  return READERS.has(program) ? program : undefined;
}

/** A file pattern counts if it could become an option, since the agent can name a file `--output=x`. */
function unsafeIn([program, ...args]: string[]): string[] {
  const unsafe = UNSAFE.get(programOf(program));
  if (!unsafe) return [];
  return args.filter((word) => /^(-.*)?\0/s.test(word) || unsafe.test(word));
}

/** A `*` alone is any number of arguments. On a mismatch, backtrack: the last `*` takes one more. */
function fitsWords(words: string[], pattern: string[]): boolean {
  let [at, step, star, taken] = [0, 0, -1, 0];
  while (at < words.length) {
    if (pattern[step] === ANY) [star, taken] = [step++, at];
    else if (fitsWord(words[at] ?? "", pattern[step])) [at, step] = [at + 1, step + 1];
    else if (star >= 0) [at, step] = [++taken, star + 1];
    else return false;
  }
  return pattern.slice(step).every((each) => each === ANY);
}

function fitsWord(word: string, pattern: string | undefined): boolean {
  if (pattern === undefined || word.includes(ANY)) return false;
  // `src/*` is not meant to cover `src/../.env`.
  return word === pattern || (fits(word, pattern) && !word.split("/").includes(".."));
}
