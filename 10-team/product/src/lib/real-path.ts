// Resolves symlinks in a path, even if the file does not exist yet.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { errorCode } from "./errors.ts";

const MOST_LINKS = 40;

export function realPath(path: string): string {
  return follow(path, 0);
}

function follow(path: string, links: number): string {
  try {
    // Many paths do not exist, and checking first is much faster than catching the error.
    if (dirname(path) === path || lstatSync(path, { throwIfNoEntry: false })) {
      return realpathSync.native(path);
    }
  } catch (error) {
    if (errorCode(error) !== "ENOENT" || dirname(path) === path || links > MOST_LINKS) throw error;
  }
  const parent = follow(dirname(path), links);
  const here = join(parent, basename(path));
  // Writing to a dangling symlink creates its target, so follow the link.
  return isLink(here) ? follow(resolve(parent, readlinkSync(here)), links + 1) : here;
}

export function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

/** Whether a path is the folder or lies within it. Both must be absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
