// Expands one word of a command line. Whatever is not known until the line runs becomes `ANY`.
import { homedir } from "node:os";
import type { Word, WordPart } from "unbash";
import { ANY } from "../rule.ts";

export function argumentOf(word: Word): string {
  // Bash joins the lines first and finds a variable here, where the parser finds only text.
  if (word.text.includes("$\\\n")) return ANY;
  const value = word.parts ? word.parts.map(partOf).join("") : word.value;
  if (/^~(\/|$)/.test(word.text)) return homedir() + value.slice(1);
  // `~ann`, `~+`, and `a=~` or `a=b:~` are folders too.
  if (word.text.startsWith("~")) return value.replace(/^[^/]*/, ANY);
  return /^\w+\+?=(.*:)?~/s.test(word.text.replaceAll("\\\n", "")) ? value + ANY : value;
}

function partOf(part: WordPart): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map(partOf).join("");
    default:
      return ANY;
  }
}

/** Whether a word has only text, quotes and globs, so that expanding it runs no code. */
export function isPlain({ parts = [] }: { parts?: readonly WordPart[] }): boolean {
  return parts.every((part) =>
    part.type === "DoubleQuoted" || part.type === "Glob"
      ? isPlain(part)
      : part.type === "Literal" || part.type === "SingleQuoted",
  );
}

/** `/usr/bin/RM` is `rm`, on a disk that ignores case. */
export function programOf(word = ""): string {
  return word.slice(word.lastIndexOf("/") + 1).toLowerCase();
}
