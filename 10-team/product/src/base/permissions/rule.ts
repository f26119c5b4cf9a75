// Parses a permission rule: a tool's name, then perhaps a pattern, as in `bash(git status *)`.

import { homedir } from "node:os";
import { ourName } from "../../core/toolbox.ts";
import { didYouMean } from "../../lib/nearest.ts";
import type { Definition } from "../definition.ts";

/** Stands for any text: a `*` in a rule, or a shell expansion. No real argument can hold a NUL. */
export const ANY = "\0";

export interface Rule {
  /** As it was written. */
  text: string;
  tool: string;
  /** For `bash`: the program and its arguments, without their quotes. */
  words?: string[];
  /** For a tool in `hostRules`. The host may start with `*.`, and end with a port. */
  host?: string;
}

const PIECE = /'[^']*'|"[^"]*"|\\.|./gsu;

/** The tools whose rules may name a host. */
export function hostToolsIn(definitions: Definition[]): string[] {
  return definitions.flatMap(({ hostRules }) => hostRules ?? []);
}

/** Throws if the rule is malformed. The error's message is worded to follow the rule's text. */
export function parseRule(text: string, hostTools: string[] = []): Rule {
  if (!/[()]/.test(text)) return { text, tool: ourName(text) };
  const [, name = "", pattern = ""] = /^([^()]+)\((.*)\)$/s.exec(text.trim()) ?? [];
  if (!pattern.trim()) throw new Error('must be a tool, or be like "bash(git status *)"');

  const tool = ourName(name);
  if (tool === "bash") return { text, tool, words: wordsIn(pattern) };
  if (hostTools.includes(tool)) return { text, tool, host: hostIn(pattern) };
  const takers = ["bash", ...hostTools];
  const hint = didYouMean(tool, takers).replace(/ Did you mean (.*)\?/, ", so try $1");
  throw new Error(
    `has a pattern, which only ${takers.join(" and ")} take${hostTools.length > 0 ? "" : "s"}${hint}`,
  );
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

/** Quotes an argument, so that a rule matches it literally. */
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
