// Writes and reads a folder of text files.

import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { MIB } from "../src/lib/text.ts";
import type { Files } from "./task.ts";

/** Throws now if nothing could be written there later. */
export function makeWritableFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
}

export function writeFiles(folder: string, files: Files = {}): void {
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** An agent may have left anything here, so no link is followed, and only small files are read. */
export function readFiles(folder: string, prefix = ""): Files {
  const files: Files = {};
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return files;
  for (const name of readdirSync(folder).filter((each) => each !== ".git")) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) Object.assign(files, readFiles(path, `${prefix}${name}/`));
    else if (stats.isFile() && stats.size <= MIB) files[prefix + name] = readFileSync(path, "utf8");
    else files[prefix + name] = "[Not read: it is a link, a device or over 1 MiB.]";
  }
  return files;
}

export function changedPaths(before: Files, after: Files): string[] {
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}
