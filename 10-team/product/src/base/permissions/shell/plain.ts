// Parses a line that an allow rule could cover: simple commands, joined by operators or in
// brackets. This is an allowlist, so unknown syntax is refused.
import { type Assignment, type Command, parse, type Redirection, type SyntaxNode } from "unbash";
import { ANY } from "../rule.ts";
import { argumentOf, isPlain } from "./words.ts";

export interface PlainCommand {
  words: string[];
  /** Its standard input is a pipe or a file, which for `sh` or `python` is code. */
  hasInput: boolean;
}

/** Builtins that change what a later command means, or that take code as an argument. */
const STATEFUL = new Set(
  `alias builtin command compgen declare enable eval exec export fc getopts hash let local mapfile
  read readarray readonly set shopt trap typeset unalias unset wait`.split(/\s+/),
);
/** With -v these take a variable's name, and bash runs any substitution in its subscript. */
const TAKE_A_VARIABLE = ["printf", "test", "["];
const HARMLESS_VARIABLE = /^(CI|COLUMNS|FORCE_COLOR|LANG|LC_[A-Z]+|NO_COLOR|TZ)=(\w[\w.@+/-]*)?$/;
/** A control character, or a line that is continued in the middle of a word. */
const OBSCURE = /[^\P{Cc}\t\n]|\S\\\n/u;

class NotPlain extends Error {}

/** Undefined if the line uses any other syntax, or does not parse. */
export function plainCommands(line: string): PlainCommand[] | undefined {
  if (OBSCURE.test(line)) return undefined;
  const script = parse(line);
  try {
    return script.errors?.length ? undefined : commandsIn(script, false);
  } catch (error) {
    if (error instanceof NotPlain) return undefined;
    throw error;
  }
}

function commandsIn(node: SyntaxNode, hasInput: boolean): PlainCommand[] {
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "AndOr":
      return node.commands.flatMap((each) => commandsIn(each, hasInput));
    case "Pipeline":
      return node.commands.flatMap((each, at) => commandsIn(each, hasInput || at > 0));
    case "Statement":
      return commandsIn(node.command, hasInput);
    case "Subshell":
    case "BraceGroup":
      return commandsIn(node.body, hasInput);
    case "Redirected":
      return commandsIn(node.command, readsFile(node.redirects) || hasInput);
    case "Command":
      return [{ words: wordsOf(node), hasInput: readsFile(node.redirects) || hasInput }];
    default:
      throw new NotPlain();
  }
}

function wordsOf({ name, prefix, args }: Command): string[] {
  const words = [name, ...args].map((word) => {
    if (word?.type !== "Word" || !isPlain(word)) throw new NotPlain();
    return argumentOf(word);
  });
  const [program = "", ...rest] = words;
  const onlyLooksUp = program === "command" && rest[0] === "-v";
  const changesShell =
    (STATEFUL.has(program) && !onlyLooksUp) ||
    (TAKE_A_VARIABLE.includes(program) && rest.some((word) => /^-v|^-?\0/.test(word)));
  const assigns = prefix.some((each) => each.type === "Assignment" && !isHarmless(each));
  if (program.includes(ANY) || changesShell || assigns) throw new NotPlain();
  return words;
}

function isHarmless({ text }: Assignment): boolean {
  return HARMLESS_VARIABLE.test(text) && !text.includes("..");
}

/** Throws for a redirection that could write. Even to read `/dev/tcp/…` opens a connection. */
function readsFile(redirects: readonly Redirection[]): boolean {
  const kinds = redirects.map((each) => {
    if (each.type !== "Redirect" || !each.target || !isPlain(each.target)) throw new NotPlain();
    if (each.descriptor?.type === "FileDescriptorVariable") throw new NotPlain();
    const target = argumentOf(each.target);
    const isOutput = each.descriptor?.value !== 0;
    if (target === "/dev/null") return "nothing";
    if (each.operator === ">&" && isOutput && /^[12-]$/.test(each.target.text)) return "nothing";
    if (each.operator === "<" && !/^\/dev\/|\0/.test(target)) return "file";
    throw new NotPlain();
  });
  return kinds.includes("file");
}
