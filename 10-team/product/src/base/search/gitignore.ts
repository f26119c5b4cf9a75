// Decides what the .gitignore files ignore, by git's rules, with or without a repository.

import { existsSync, lstatSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ancestorsOf } from "../../lib/paths.ts";
import { isInside } from "../../lib/real-path.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { Pace } from "./pace.ts";
import { LONGEST_WILDCARD, matchesPath, parseWildcard, type Wildcard } from "./wildcard.ts";

const RULES_AT_A_TIME = 32;

interface Rule {
  wildcard: Wildcard;
  ignores: boolean;
  foldersOnly: boolean;
}

/** The rules in force in a folder. The nearest file and the last line, which win, come first. */
export type Rules = {
  lines: Rule[];
  /** The path from the .gitignore's folder down to the current folder. */
  names: string[];
  bytes: number;
}[];

/** The same rules, as seen from a subfolder. */
export function descend(rules: Rules, name: string): Rules {
  return rules.map((file) => ({ ...file, names: [...file.names, name] }));
}

export class Gitignore {
  readonly #pace: Pace;
  readonly #maxBytes: number;
  readonly #note: (remark: string, file: string) => void;

  constructor(pace: Pace, maxBytes: number, note: (remark: string, file: string) => void) {
    this.#pace = pace;
    this.#maxBytes = maxBytes;
    this.#note = note;
  }

  /** The rules that a folder inherits, from its repository's root down, or else from `top` down. */
  async above(folder: string, top: string): Promise<Rules> {
    const repository = ancestorsOf(folder).find((each) => existsSync(join(each, ".git")));
    let here = repository ?? (isInside(top, folder) ? top : folder);
    let rules: Rules = [];
    for (const name of relative(here, folder).split(sep).filter(Boolean)) {
      rules = await this.adding(here, rules);
      // A search that starts in an ignored folder should see its files, so drop the rules above.
      rules = (await this.ignores(rules, name, true)) ? [] : descend(rules, name);
      here = join(here, name);
    }
    return rules;
  }

  /** Puts the rules of the folder's own .gitignore in front of `rules`. */
  async adding(folder: string, rules: Rules): Promise<Rules> {
    const file = join(folder, ".gitignore");
    // The files in force share one limit, or nesting them would fill the memory.
    const room = rules.reduce((left, { bytes }) => left - bytes, this.#maxBytes);
    const text = this.#read(file, room);
    const lines: Rule[] = [];
    for (const line of text.split("\n").reverse()) {
      if (this.#pace.isDue) await this.#pace.pause();
      if (line.startsWith("#")) continue;
      if (line.length <= LONGEST_WILDCARD) lines.push(...parseRule(line));
      else this.#note("An overlong rule was not applied", file);
    }
    if (lines.length === 0) return rules;
    return [{ lines, names: [], bytes: Buffer.byteLength(text) }, ...rules];
  }

  async ignores(rules: Rules, name: string, isFolder: boolean): Promise<boolean> {
    let tried = 0;
    for (const { lines, names } of rules) {
      const path = [...names, name];
      for (const rule of lines) {
        if (++tried % RULES_AT_A_TIME === 0 && this.#pace.isDue) await this.#pace.pause();
        if (rule.foldersOnly && !isFolder) continue;
        if (matchesPath(rule.wildcard, path)) return rule.ignores;
      }
    }
    return false;
  }

  #read(file: string, maxBytes: number): string {
    try {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats) return "";
      // Git does not follow a link here either, and it might lead out of reach.
      if (stats.isFile()) return readTextFile(file, maxBytes);
      this.#note("Rules not applied, not an ordinary file", file);
    } catch {
      // A folder that cannot be entered fails here too, though it may hold no such file.
      if (existsSync(file)) this.#note("Rules not applied, unreadable or too large", file);
    }
    return "";
  }
}

function parseRule(line: string): Rule[] {
  // Spaces at the end do not count, unless a backslash protects them.
  const text = line.replace(/(\\.)| +$/gs, "$1");
  const pattern = text.replace(/^!|\/$/g, "");
  if (pattern === "") return [];
  try {
    const wildcard = parseWildcard(pattern);
    return [{ wildcard, ignores: !text.startsWith("!"), foldersOnly: text.endsWith("/") }];
  } catch {
    // To git, a malformed line is one that matches nothing.
    return [];
  }
}
