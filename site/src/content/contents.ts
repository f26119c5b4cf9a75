// Reads the manual's table of contents from the README's section "The manual".

import { type Token, walkTokens } from "marked";
import { textOf } from "./markdown.tsx";
import { SiteError } from "./repository.ts";

/** The pages under one sub-heading, by their paths. */
export interface Group {
  heading: string;
  paths: string[];
}

/** The section, from its heading on. */
export function manualSection(readme: Token[]): Token[] {
  const isChapter = (token: Token) => token.type === "heading" && token.depth === 2;
  const start = readme.findIndex((token) => isChapter(token) && textOf(token) === "The manual");
  if (start < 0) {
    throw new SiteError('README.md has no "## The manual". The site takes its sidebar from it.');
  }
  const end = readme.findIndex((token, index) => index > start && isChapter(token));
  return readme.slice(start, end < 0 ? undefined : end);
}

export function groupsIn(section: Token[]): Group[] {
  const groups: Group[] = [];
  const seen = new Set<string>();
  walkTokens(section, (token) => {
    if (token.type === "heading") groups.push({ heading: textOf(token), paths: [] });
    if (token.type !== "link") return;
    const path = token.href.replace(/#.*/, "");
    if (!seen.has(path)) groups.at(-1)?.paths.push(path);
    seen.add(path);
  });
  return groups;
}
