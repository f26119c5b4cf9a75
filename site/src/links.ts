// Makes a page's links relative, so that one build works under any base path, and finds dead ones.
// Quotes in text are escaped, so these patterns match only real attributes.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";

export interface WrittenPage {
  url: string;
  html: string;
}

export function makeRelative({ url, html }: WrittenPage): string {
  return html.replace(/ (href|src)="(\/(?!\/)[^"#]*)/g, (_, name: string, target: string) => {
    return ` ${name}="${posix.relative(posix.dirname(url), target)}`;
  });
}

/** A line for each link to a file that is not in `folder`, or to an id that its page lacks. */
export function deadLinks(pages: WrittenPage[], folder: string): string[] {
  const byUrl = new Map(pages.map((page) => [page.url, page.html]));
  return pages.flatMap(({ url, html }) => {
    const links = new Set(html.matchAll(/ (?:href|src)="([^"]*)"/g).map(([, link = ""]) => link));
    const dead = [...links].filter((link) => {
      if (URL.canParse(link)) return false;
      const { pathname, hash } = new URL(link, `file://${url}`);
      const path = decodeURIComponent(pathname);
      const target = byUrl.get(path);
      if (target === undefined) return !existsSync(join(folder, path));
      return hash !== "" && !target.includes(` id="${decodeURIComponent(hash.slice(1))}"`);
    });
    return dead.map((link) => `${url.slice(1)} links to ${link}, which is not on the site.`);
  });
}
