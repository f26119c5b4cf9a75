// Matches rules against a shell command line. This folder loads when `bash` is first called.
import { ANY, parseRule, type Rule } from "../rule.ts";
import type { Subject } from "../subject.ts";
import { covers, onlyReads, suggestFor } from "./allow.ts";
import { matchOf } from "./deny.ts";
import { everyCommand } from "./every.ts";
import { type PlainCommand, plainCommands } from "./plain.ts";

/** The longest argument that Linux will pass to `bash -c`. */
const LONGEST_LINE = 128 * 1024;
/** The parser may read a line again for each substitution or here-document in it. */
const MOST_WORK = 10_000_000;
/** Nobody would read more than this before saying "always". */
const MOST_SUGGESTED = { rules: 5, characters: 200 };
const HIDDEN = /[\p{Cc}\p{Cf}]/u;

const openersIn = (line: string) => line.match(/[$<>]\(|<</g)?.length ?? 0;

const canParse = (line: string) =>
  line.length <= LONGEST_LINE && line.length * openersIn(line) <= MOST_WORK;

/** Whether every command in the line is known only to read, as in `git log | head`. */
export function isReadOnlyLine(line: string): boolean {
  return (canParse(line) && plainCommands(line)?.every(onlyReads)) === true;
}

export function commandLine(line: string): Subject {
  const isReadable = canParse(line);
  const plain = (isReadable && plainCommands(line)) || [];
  let every: string[][] | undefined;

  const notCoveredBy = (rules: Rule[]): PlainCommand[] =>
    plain.filter((command) => !rules.some(({ words }) => words && covers(words, command)));

  return {
    matches({ words: pattern = [] }) {
      every ??= isReadable ? everyCommand(line) : [[ANY]];
      const answers = new Set(every.map((words) => matchOf(pattern, words)));
      return (["yes", "maybe"] as const).find((each) => answers.has(each)) ?? "no";
    },
    isCoveredBy: (rules) => plain.length > 0 && notCoveredBy(rules).length === 0,
    suggest(rules) {
      const wanted = [...new Set(notCoveredBy(rules).map(suggestFor))];
      const isClear = (rule: string) =>
        rule.length <= MOST_SUGGESTED.characters && !HIDDEN.test(rule);
      if (wanted.length > MOST_SUGGESTED.rules || !wanted.every(isClear)) return [];
      return notCoveredBy([...rules, ...wanted.map((text) => parseRule(text))]).length === 0
        ? wanted
        : [];
    },
  };
}
