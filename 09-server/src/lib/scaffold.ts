// Fills a folder with the files that it lacks, from a template. It never overwrites one.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createFile } from "./atomic.ts";
import { describeError } from "./errors.ts";
import { findEntry } from "./paths.ts";

/** `moved` says where the subfolders that are not in their usual place have gone. */
export function fillFolder(
  folder: string,
  template: string,
  warn: (text: string) => void,
  moved: Record<string, string> = {},
) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const entry of readdirSync(template, { withFileTypes: true })) {
    // A template named .env or .gitignore would be left out by git, or by npm.
    const name = entry.name.replace(/^dot-/, ".");
    const source = join(template, entry.name);
    const existing = moved[name] ?? findEntry(folder, name);
    try {
      if (entry.isDirectory()) fillFolder(existing ?? join(folder, name), source, warn);
      else if (!existing) createFile(join(folder, name), readFileSync(source));
    } catch (error) {
      warn(`The default ${name} was not put in ${folder}. ${describeError(error)}`);
    }
  }
}
