// Finds what a wrapper runs. A wrapper is a program that runs others: env, sudo, xargs, bash.
import { ANY } from "../rule.ts";
import { programOf } from "./words.ts";

const setOf = (names: string) => new Set(names.split(/\s+/));
const SHELLS = setOf("ash bash dash fish ksh sh zsh source .");
/** These run an argument as a program, or as a line of shell. */
const WRAPPERS = setOf(
  `builtin bunx busybox caffeinate chroot chrt command doas env exec flock ionice ltrace nice nohup
  npx nsenter parallel pkexec runuser script setsid stdbuf strace su sudo taskset time timeout
  unshare uvx xargs alias eval ssh trap watch`,
);
const TAKE_A_LINE = setOf("alias eval parallel ssh trap watch");
/** These are wrappers only after a subcommand such as `exec` or `run`. */
const RUNNERS = setOf("bun bundle conda docker kubectl npm pipenv pnpm podman poetry uv yarn");
/** Each of a wrapper's arguments is looked at as a command, which takes quadratic time. */
const MOST_WRAPPED = 256;

interface ShellCode {
  /** A line of shell. */
  line?: string;
  /** A script's name and arguments. */
  script?: string[];
  /** Texts that may be lines of shell. */
  guessed?: string[];
}

/**
 * Yields the command, and each command that it may wrap. Wrappers' options are not parsed, so any
 * later word may be the program. `isSure` marks the most likely position.
 */
export function* withWrapped(given: string[]): Generator<{ words: string[]; isSure: boolean }> {
  yield { words: given, isSure: true };
  const start = wrappedFrom(given);
  if (start < 0) return;
  if (given.length - start > MOST_WRAPPED) return yield { words: [ANY], isSure: true };

  const fillsIn = given.some((word) => /^(xargs|parallel|find)$/.test(programOf(word)));
  const words = fillsIn ? withFilledIn(given) : given;
  let isSure = true;
  for (let at = start; at < words.length; at++) {
    const [before = "", word = ""] = [words[at - 1], words[at]];
    if (/^-(exec|ok)/.test(before)) isSure = true;
    if (/^(-|\w+=|[\d.]+[smhd]?$)/.test(word)) continue;
    if (isSure || !programOf(word).includes(ANY)) yield { words: words.slice(at), isSure };
    const mayBeValue = /^-([a-qs-zA-Z]|-[\w-]+)$/.test(before);
    if (!mayBeValue && wrappedFrom(words.slice(at, at + 3)) < 0) isSure = false;
  }
}

function wrappedFrom(words: string[]): number {
  const program = programOf(words[0]);
  if (program === "command" && /^-[vV]$/.test(words[1] ?? "")) return -1;
  if (WRAPPERS.has(program)) return 1;
  const opener = RUNNERS.has(program) ? /^(exec|run|dlx|x)$/ : program === "find" && /^-(exec|ok)/;
  const at = opener ? words.findIndex((word) => opener.test(word)) : -1;
  return at < 0 ? at : at + 1;
}

/** `xargs` and `find` put arguments in the place of `{}`, or of the text after -I, or at the end. */
function withFilledIn(words: string[]): string[] {
  const option = words.findIndex((word) => word.startsWith("-I"));
  const mark = (option > 0 && (words[option]?.slice(2) || words[option + 1])) || "{}";
  const filled = words.map((word, at) =>
    words[at - 1] === "-I" ? "-" : word.replaceAll(mark, ANY),
  );
  return words.some((word) => word.includes(mark)) ? filled : [...words, ANY];
}

/** The shell code that a command is given to run. `input` is its standard input. */
export function shellCodeIn([name, ...args]: string[], input: string): ShellCode {
  const program = programOf(name);
  if (SHELLS.has(program)) return codeForShell(args, input);
  if (TAKE_A_LINE.has(program)) {
    const each = args.map((word) => word.replace(/^[\w-]+=/, ""));
    return { guessed: [...new Set([...each, args.join(" ")])] };
  }
  // As in `su -c LINE` and `env -S LINE`.
  const option = /^(-[a-z]*[cS]|--(command|split-string)=?)/;
  const takesLine = /^(env|flock|npx|runuser|script|su)$/.test(program);
  const at = takesLine ? args.findIndex((word) => option.test(word)) : -1;
  return at < 0 ? {} : { guessed: [args.slice(at).join(" ").replace(option, "")] };
}

function codeForShell(args: string[], input: string): ShellCode {
  const takesValue = /^([-+][a-z]*o|--rcfile|--init-file)$/i;
  const at = args.findIndex(
    (word, at) => !/^[-+]/.test(word) && !takesValue.test(args[at - 1] ?? ""),
  );
  const [first, options] = at < 0 ? [undefined, args] : [args[at], args.slice(0, at)];
  const has = (option: RegExp) => options.some((word) => option.test(word));
  if (has(/^-[a-zA-Z]*c/) || first === ANY) return { line: first };
  if (has(/^--(version|help)$/)) return {};
  const readsInput = !first || has(/^-[a-zA-Z]*s/) || /^\/(dev|proc)\//.test(first);
  return readsInput ? { line: input } : { script: args.slice(at) };
}
