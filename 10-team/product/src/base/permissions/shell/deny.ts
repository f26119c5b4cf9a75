// Whether a `deny` or `ask` rule matches one command, whatever other arguments it has.
import { ANY, fits } from "../rule.ts";
import { programOf } from "./words.ts";

/** For these programs the first operand is a subcommand: `git stash push` is not `git push`. */
const WITH_SUBCOMMANDS =
  /^(apt|apt-get|brew|cargo|docker|gh|git|go|kubectl|npm|pip3?|pnpm|systemctl|yarn)$/;

type Same = (word: string, wanted: string) => boolean;

const surely: Same = (word, wanted) => !word.includes(ANY) && fits(word, wanted);
const possibly: Same = (word, wanted) =>
  fits(word, wanted) || (word.includes(ANY) && (wanted.includes(ANY) || fits(wanted, word)));

export function matchOf(pattern: string[], words: string[]): "yes" | "maybe" | "no" {
  if (programOf(words[0]).includes(ANY)) {
    return possibly(programOf(words[0]), programOf(pattern[0])) ? "maybe" : "no";
  }
  if (matches(pattern, words, surely)) return "yes";
  return matches(pattern, words, possibly) ? "maybe" : "no";
}

function matches([program, ...wanted]: string[], [name, ...args]: string[], same: Same): boolean {
  if (!fits(programOf(name), programOf(program))) return false;
  const [first = ANY] = wanted;
  if (WITH_SUBCOMMANDS.test(programOf(name)) && first !== ANY && !first.startsWith("-")) {
    if (!subcommandsIn(args).some((word) => same(word, first))) return false;
  }
  const has = (each: string) => args.some((word) => same(normalisePath(word), normalisePath(each)));
  // `-rf` is also `-fr`, and `-r -f`.
  const letters = args.filter((word) => /^-[a-zA-Z]/.test(word)).join("");
  const hasLetters = (each: string) =>
    /^-[a-zA-Z]{1,3}$/.test(each) && [...each].every((letter) => letters.includes(letter));
  const hasOption = (each: string) => each.startsWith("--") && has(`${each}=${ANY}`);
  return wanted.every((each) => each === ANY || has(each) || hasLetters(each) || hasOption(each));
}

/** The first operand, and the next one too if the first may be an option's value. */
function subcommandsIn(args: string[]): string[] {
  const found: string[] = [];
  for (const [at, word] of args.entries()) {
    const before = args[at - 1] ?? "";
    if (/^[-+]/.test(word) || /^-[cC]$/.test(before)) continue;
    found.push(word);
    if (!/^-[^=]*$/.test(before)) break;
  }
  return found;
}

/** `./build/` is `build`. */
function normalisePath(word: string): string {
  return word.replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
}
