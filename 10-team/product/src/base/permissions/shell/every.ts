// Finds every command that a line may run, for `deny` and `ask` rules. It errs towards finding too many.
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { ANY } from "../rule.ts";
import { argumentOf } from "./words.ts";
import { shellCodeIn, withWrapped } from "./wrappers.ts";

/** Each level of nesting is parsed again, so these limits bound the time that one line can take. */
const MOST = { depth: 200, scripts: 8, steps: 1_000_000 };

class Unreadable extends Error {}

/** Each command is a program and its arguments. A program that cannot be known is `ANY`. */
export function everyCommand(line: string): string[][] {
  const found: string[][] = [];
  let steps = 0;

  function spend(more: number): void {
    steps += more;
    if (steps > MOST.steps) throw new Unreadable();
  }

  /** With `isGuess`, the text may not be shell at all, and so need not parse. */
  function addLine(text: string, scripts: number, isGuess = false): void {
    spend(text.length);
    if (scripts > MOST.scripts) throw new Unreadable();
    if (text.includes(ANY)) found.push([ANY]);

    function visit(node: SyntaxNode, depth: number): void {
      if (depth > MOST.depth) throw new Unreadable();
      if (node.type === "Script" && depth > 0) spend(node.end - node.pos);
      if (node.type === "Script" && node.errors?.length && !isGuess) found.push([ANY]);
      if (node.type === "Command" && node.name) addCommand(node, node.name, scripts + 1);
      forEachChild(node, (child) => visit(child, depth + 1));
    }
    visit(parse(text.replaceAll(ANY, "")), 0);
  }

  function addCommand(command: Command, name: Word, scripts: number): void {
    const args = command.args.map((each) => (each.type === "Word" ? argumentOf(each) : each.text));
    const words = [maySplit(name) ? ANY : argumentOf(name), ...args];
    const input = inputOf(command);
    for (const { words: each, isSure } of withWrapped(words)) {
      spend(each.length);
      found.push(each);
      const { line, script, guessed = [] } = shellCodeIn(each, isSure ? input : "");
      if (script) found.push(script);
      if (line) addLine(line, scripts);
      for (const text of guessed) addLine(text, scripts, true);
    }
  }

  try {
    addLine(line, 0);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    found.push([ANY]);
  }
  return found;
}

/** `$x/tool` is two words if `x` holds a space. */
function maySplit({ parts = [] }: Word): boolean {
  const fixed = /^(Literal|Glob|\w+Quoted|LocaleString)$/;
  return parts.some(({ type, text }) => !fixed.test(type) && !/^\$\{?(HOME|PWD)\}?$/.test(text));
}

/** The text of a here-document or here-string. Other input cannot be known. */
function inputOf({ redirects }: Command): string {
  const last = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (last?.type === "HereString" && last.target) return argumentOf(last.target);
  if (last?.type !== "HereDoc") return ANY;
  const { text, parts } = last.body;
  return parts?.some(({ type }) => type !== "Literal") ? ANY : text;
}
