// Checks a path that a client of the API has given.
import { globSync } from "node:fs";
import { join, sep } from "node:path";
import { Refusal } from "../../http/routes.ts";
import { isInside, realPath } from "../../lib/real-path.ts";

export function isMemoryPath(root: string, path: string): boolean {
  const isName = (name: string) =>
    /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(name) && Buffer.byteLength(name) <= 200;
  const isPlain = path.length < 1000 && path.split("/").every(isName) && /\.md$/i.test(path);
  return isPlain && leadsInto(root, join(root, path));
}

export function badPath(part: "path" | "query"): Refusal {
  const rule = "must be a .md file inside the memories folder, as topics/food.md is";
  return new Refusal(422, rule, [part, "path"]);
}

export const noSuchFile = (path: string) =>
  new Refusal(404, `There is no file ${path}. It may have been deleted.`);

/** The paths of the Markdown files, in every scope. */
export function pathsIn(root: string): string[] {
  return globSync("**/*.[mM][dD]", { cwd: root })
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

/** Resolves links first, so that none can lead outside. False for a path that goes through a file. */
function leadsInto(folder: string, file: string): boolean {
  try {
    return isInside(realPath(folder), realPath(file));
  } catch {
    return false;
  }
}
