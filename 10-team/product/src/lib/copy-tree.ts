// Copies a file, a link or a folder, with its modes and times.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { isLink } from "./real-path.ts";

/** Node's `cpSync` fails on a dangling symlink, such as one whose target has just been moved. */
export function copyTree(from: string, to: string): void {
  const stats = fs.lstatSync(from);
  if (stats.isDirectory()) {
    // A link is replaced, as it is by a file below, and never written through.
    if (isLink(to)) fs.rmSync(to);
    fs.mkdirSync(to, { recursive: true, mode: stats.mode | 0o700 });
    for (const name of fs.readdirSync(from)) copyTree(join(from, name), join(to, name));
    return;
  }
  fs.mkdirSync(dirname(to), { recursive: true });
  fs.rmSync(to, { force: true });
  if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  if (!stats.isFile()) return;
  fs.copyFileSync(from, to);
  fs.utimesSync(to, stats.atime, stats.mtime);
}
