// Reads, compares and writes files the way git sees them: bytes and an executable bit.

import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { messageOf, StepsError } from "./errors.ts";

/** One state of a file; undefined when the file does not exist. */
export type Version = { content: Buffer; executable: boolean } | undefined;

/** What is at a path, without following a link; undefined when nothing is. */
export function inspect(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    // A file stands where one of the path's folders would be.
    if (error instanceof Error && "code" in error && error.code === "ENOTDIR") return undefined;
    throw error;
  }
}

export function readVersion(file: string): Version {
  const stats = inspect(file);
  if (!stats?.isFile()) return undefined;
  return { content: readFileSync(file), executable: (stats.mode & 0o100) !== 0 };
}

export function readText(file: string): string | undefined {
  return readVersion(file)?.content.toString();
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new StepsError(`${file} is not valid JSON (${messageOf(error)}). Correct it and retry.`);
  }
}

export function writeVersion(file: string, version: Version): void {
  const existing = inspect(file);
  if (existing && !existing.isFile()) {
    throw new StepsError(`${file} is a folder or a link, not a file. Move it away and retry.`);
  }
  if (version) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, version.content);
    chmodSync(file, version.executable ? 0o755 : 0o644);
  } else if (existing) {
    rmSync(file);
    removeEmptyFolders(dirname(file));
  }
}

function removeEmptyFolders(folder: string): void {
  if (readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder));
}

export function copyFiles(paths: string[], from: string, to: string): void {
  for (const path of paths) cpSync(join(from, path), join(to, path), { verbatimSymlinks: true });
}

/** Bind the result with `using`, and the folder is removed at the end of the block. */
export function temporaryFolder() {
  return mkdtempDisposableSync(join(tmpdir(), "brine-steps-"));
}

/** A path from one place to another, with forward slashes on every system. */
export function pathFrom(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return !/^\.\.($|\/)/.test(way) && !isAbsolute(way);
}

export function sameContent(left: Version, right: Version): boolean {
  return left && right ? left.content.equals(right.content) : left === right;
}

export function sameVersion(left: Version, right: Version): boolean {
  return sameContent(left, right) && left?.executable === right?.executable;
}

export function isBinary(version: Version): boolean {
  return version?.content.includes(0) ?? false;
}
