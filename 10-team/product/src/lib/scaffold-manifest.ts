// Records which default files were copied into a folder, and each file's hash at the time.

import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "./atomic.ts";
import { isMap, parseJson } from "./json.ts";
import { NAME } from "./name.ts";
import { readTextFile } from "./text-file.ts";

const VERSION = 1;

/** From a file's path in the template to its SHA-256, or to "" if the user's file was there first. */
export type Manifest = Map<string, string>;

const fileIn = (folder: string) => join(folder, ".state", "scaffold.json");

/** Throws if the manifest is unusable: treating it as empty would restore every deleted file. */
export function readManifest(folder: string): Manifest {
  const file = fileIn(folder);
  if (!existsSync(file)) return new Map();
  const stored = parseJson(readTextFile(file));
  if (isMap(stored) && Number(stored.version) > VERSION) {
    throw new Error(`${file} was written by a newer ${NAME}. Upgrade to use it.`);
  }
  if (!isMap(stored) || !isMap(stored.files)) {
    throw new Error(`${file} is damaged. Delete it, and the next start writes a new one.`);
  }
  return new Map(Object.entries(stored.files).map(([name, hash]) => [name, String(hash)]));
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const file = fileIn(folder);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const stored = { version: VERSION, files: Object.fromEntries(manifest) };
  replaceFile(file, `${JSON.stringify(stored, null, 2)}\n`, 0o600);
}
