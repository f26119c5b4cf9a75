// Protects ignored files, such as `.env`. A merge replaces those silently, and git has no copy of them.

import { dirname, join } from "node:path";
import { StepsError } from "../errors.ts";
import { inspect } from "../files.ts";
import { git, records } from "../git.ts";
import { type Fork, listed } from "./fork.ts";

/** `incoming` are the paths that the merge may write. */
export function refuseToOverwrite({ folder, files }: Fork, incoming: string[]): void {
  function obstacleAt(path: string): string[] {
    if (files.has(path)) return [];
    const stats = inspect(join(folder, path));
    if (!stats?.isDirectory()) return stats ? [path] : [];
    return records(git(folder, ["--literal-pathspecs", "ls-files", "-z", "--others", "--", path]));
  }
  function obstacleAbove(path: string): string[] {
    const parent = dirname(path);
    if (parent === ".") return [];
    const isFolder = inspect(join(folder, parent))?.isDirectory();
    return [...obstacleAbove(parent), ...(isFolder ? [] : obstacleAt(parent))];
  }
  const obstacles = new Set(
    incoming.flatMap((path) => [...obstacleAbove(path), ...obstacleAt(path)]),
  );
  if (obstacles.size === 0) return;
  throw new StepsError(
    `The upgrade would replace files that git does not track. Move them out of ${folder}, and retry.
${listed([...obstacles])}`,
  );
}
