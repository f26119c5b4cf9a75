// What is at a path at one moment, in a form that can be stored and compared.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "../../lib/errors.ts";
import { stampOf } from "../../lib/file-cache.ts";

/** Null means that nothing is there. */
export type Version =
  | { type: "file"; mode: number; hash: string }
  | { type: "link"; target: string }
  | { type: "folder"; mode: number }
  /** Too large or not a plain file: undo detects a change to it, but keeps no copy. */
  | { type: "unsaved"; stamp: string; isFolder?: boolean }
  | null;

/** Stands for a file whose name is not UTF-8. Node can list such a file, but not open it. */
export const NON_UTF8_NAME = { type: "unsaved", stamp: "" } as const;

export function same(first: Version, second: Version): boolean {
  return keyOf(first) === keyOf(second);
}

function keyOf(version: Version): string {
  if (version?.type === "file") return `file ${version.mode} ${version.hash}`;
  if (version?.type === "link") return `link ${version.target}`;
  if (version?.type === "folder") return `folder ${version.mode}`;
  return version ? `unsaved ${version.stamp}` : "";
}

/** The id that git gives to this content. */
export function hashOf(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

export const modeOf = (stats: fs.Stats) => stats.mode & 0o7777;

/** A path's version, and a file's bytes. It follows no link, in the path or at its end. */
export function inspect(path: string, maxBytes: number): { version: Version; bytes?: Buffer } {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    // On a case-insensitive file system, this also tells `Notes` from `notes`.
    const real = stats?.isSymbolicLink() ? dirname(path) : path;
    if (!stats || fs.realpathSync.native(real) !== real) return { version: null };
    if (stats.isDirectory()) return { version: { type: "folder", mode: modeOf(stats) } };
    if (stats.isSymbolicLink()) return { version: { type: "link", target: fs.readlinkSync(path) } };
    const bytes = stats.isFile() ? readPlain(path, maxBytes) : undefined;
    if (!bytes) return { version: { type: "unsaved", stamp: stampOf(stats) } };
    return { version: { type: "file", mode: modeOf(stats), hash: hashOf(bytes) }, bytes };
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    // A file, or a loop of links, stands where a folder on the way should be.
    if (code === "ENOTDIR" || code === "ELOOP") return { version: null };
    return { version: { type: "unsaved", stamp: code } };
  }
}

/** Undefined if it is too large or unreadable, or has just been replaced by a link or a pipe. */
export function readPlain(path: string, maxBytes: number): Buffer | undefined {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  return attempt(() => {
    using opened = new DisposableStack();
    const file = opened.adopt(fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK), fs.closeSync);
    const stats = fs.fstatSync(file);
    return stats.isFile() && stats.size <= maxBytes ? fs.readFileSync(file) : undefined;
  });
}

/** Undefined if the path has gone, or cannot be read. */
export function attempt<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}
