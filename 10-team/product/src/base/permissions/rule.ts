// How a rule is spelled: `write`, `bash(git status *)` or `web_fetch(example.com)`.
import { homedir } from "node:os";
import { ourName } from "../../core/toolbox.ts";
import { didYouMean } from "../../lib/nearest.ts";

/** Any text: a `*` in a rule, or what the shell fills in later. No argument can hold this character. */
export const ANY = "\0";

export interface Rule {
  /** As it was written. */
  text: string;
  tool: string;
  /** For `bash`: the program and its arguments, without their quotes. */
  words?: string[];
  /** For `web_fetch`. It may start with `*.`, and end with a port. */
  host?: string;
}

const WITH_PATTERNS = ["bash", "web_fetch"];
const PIECE = /'[^']*'|"[^"]*"|\\.|./gsu;

/** Throws if it is malformed. The error's message is worded to follow the rule's text. */
export function parseRule(text: string): Rule {
  if (!/[()]/.test(text)) return { text, tool: ourName(text) };
  const [, name = "", pattern = ""] = /^([^()]+)\((.*)\)$/s.exec(text.trim()) ?? [];
  if (!pattern.trim()) throw new Error('must be a tool, or be like "bash(git status *)"');

  const tool = ourName(name);
  if (tool === "bash") return { text, tool, words: wordsIn(pattern) };
  if (tool === "web_fetch") return { text, tool, host: hostIn(pattern) };
  const hint = didYouMean(tool, WITH_PATTERNS).replace(/ Did you mean (.*)\?/, ", so try $1");
  throw new Error(`has a pattern, which only bash and web_fetch take${hint}`);
}

function wordsIn(pattern: string): string[] {
  const words: string[][] = [[]];
  // Claude Code's settings write `git status:*` for `git status *`.
  for (const [piece] of pattern.replace(/:\*\s*$/, " *").matchAll(PIECE)) {
    if (/^\s$/.test(piece)) words.push([]);
    else words.at(-1)?.push(piece);
  }
  return words
    .filter((pieces) => pieces.length > 0)
    .map((pieces) => {
      const isHome = pieces[0] === "~" && (pieces[1] ?? "/") === "/";
      return pieces
        .map((piece, at) => (isHome && at === 0 ? homedir() : meaningOf(piece)))
        .join("");
    });
}

function meaningOf(piece: string): string {
  if (/^['"\\]$/.test(piece)) throw new Error(`has a ${piece} that is not closed`);
  if (/^[|&;<>()$`]$/.test(piece)) {
    throw new Error(`must name one plain command. Remove the ${piece}, or put it in quotes`);
  }
  if (/^['"]/.test(piece)) return piece.slice(1, -1);
  return piece === "*" ? ANY : piece.replace(/^\\/, "");
}

function hostIn(pattern: string): string {
  const written = pattern.trim().replace(/^domain:/i, "");
  const [, star = "", name] = /^(\*\.)?([^\s/*@?#\\]+)$/.exec(written) ?? [];
  const url = name ? URL.parse(`http://${name}`) : null;
  if (!url) throw new Error("must name a host, such as example.com or *.example.com");
  return star + url.hostname.replace(/\.$/, "") + (/:\d+$/.exec(written)?.[0] ?? "");
}

/** An argument as a rule must spell it, so that it stands only for itself. */
export function quoted(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Whether a text fits a pattern in which `ANY` stands for any characters. */
export function fits(text: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split(ANY);
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
