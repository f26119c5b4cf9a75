// Where each thing is on the site. These addresses start at the site's root; links.ts makes them
// relative as a page is written.

export const HOME = "/index.html";
export const MANUAL = "/docs/index.html";

export function proseUrl(path: string): string {
  return `/${path.replace(/(^|\/)README\.md$/, "$1index.md").replace(/\.md$/, ".html")}`;
}

export function stepUrl(step: string, page: "index" | "diff" | "replay"): string {
  return `/${step}/${page}.html`;
}

/** Static hosts hide names that start with a dot, so those get a prefix. */
export function sourceUrl(path: string): string {
  return `${`/source/${path}`.replaceAll("/.", "/dot.")}.html`;
}

/** The id of a file in a step's diff. `path` is from the step's folder. */
export function diffId(path: string): string {
  return `diff-${path}`;
}
