// Copies default files into a folder and updates them, but never undoes a user's edit or deletion.
// No lock is needed, since the work is idempotent: each file is written atomically, before the
// manifest, and a file that already equals the template is just recorded.
import { hash } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createFile, replaceFile } from "./atomic.ts";
import { describeError, errorCode } from "./errors.ts";
import { findEntry } from "./paths.ts";
import { type Manifest, readManifest, writeManifest } from "./scaffold-manifest.ts";
import { MIB } from "./text.ts";

const NEWLINE = Buffer.from("\n");

export interface Scaffold {
  folder: string;
  /** Template folders. A file that is in several of them is concatenated, in this order. */
  templates: string[];
  /** The paths of subfolders that the config has moved, by name. */
  moved: Record<string, string>;
}

export interface DefaultFile {
  /** Its path in the template, such as `skills/git/SKILL.md`. */
  name: string;
  path: string;
  content: Buffer;
  state: "new" | "current" | "outdated" | "edited" | "deleted";
}

/** Returns the state of each default file. Writes nothing. */
export function surveyFolder(scaffold: Scaffold, manifest = readManifest(scaffold.folder)) {
  function survey(sources: string[], folder: string, prefix: string, gone: boolean): DefaultFile[] {
    const entries = sources.flatMap((source) => readdirSync(source, { withFileTypes: true }));
    return [...Map.groupBy(entries, ({ name }) => name)].flatMap(([written, same]) => {
      const paths = same.map(({ parentPath }) => join(parentPath, written));
      // A template named .env or .gitignore would be left out by git, or by npm.
      const own = written.replace(/^dot-/, ".");
      const name = prefix + own;
      const existing = scaffold.moved[name] ?? lookFor(folder, own);
      const path = existing ?? join(folder, own);
      if (same[0]?.isDirectory()) {
        // A file that is new in a deleted skill must not bring a part of that skill back.
        const given = () => manifest.keys().some((each) => each.startsWith(`${name}/`));
        const deleted = gone || (prefix !== "" && !existing && given());
        return survey(paths, path, `${name}/`, deleted);
      }
      const content = Buffer.concat(
        paths.flatMap((each) => [NEWLINE, readFileSync(each)]).slice(1),
      );
      const absent = gone || manifest.has(name) ? "deleted" : "new";
      const state = existing ? stateOf(existing, content, manifest.get(name)) : absent;
      return { name, path, content, state };
    });
  }
  return survey(scaffold.templates, scaffold.folder, "", false);
}

/** `restore` picks the deleted files that are to come back. */
export function fillFolder(
  scaffold: Scaffold,
  warn: (text: string) => void,
  restore: (name: string) => boolean,
): void {
  const { folder } = scaffold;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const old = manifestOrWarning(folder, warn);
  if (!old) return;

  const manifest = new Map(old);
  for (const { name, path, content, state } of surveyFolder(scaffold, old)) {
    try {
      if (state === "deleted" && !restore(name)) continue;
      if (state === "outdated") replaceFile(path, content);
      if (state === "new" || state === "deleted") {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        createFile(path, content);
      }
      manifest.set(name, state === "edited" ? (old.get(name) ?? "") : hashOf(content));
    } catch (error) {
      if (isReadOnly(error)) continue;
      warn(`The default ${name} was not put in ${folder}. ${describeError(error)}`);
    }
  }

  try {
    const changed = manifest.entries().some(([name, recorded]) => old.get(name) !== recorded);
    if (changed) writeManifest(folder, manifest);
  } catch (error) {
    if (!isReadOnly(error)) warn(`The default files were not recorded. ${describeError(error)}`);
  }
}

function stateOf(path: string, content: Buffer, recorded?: string): DefaultFile["state"] {
  try {
    // A link, a folder or a huge file cannot have come from the template.
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > MIB) return "edited";
    const present = readFileSync(path);
    if (present.equals(content)) return "current";
    return hashOf(present) === recorded ? "outdated" : "edited";
  } catch {
    return "edited";
  }
}

/** If the folder cannot be read, assume that the entry exists, so that it is left alone. */
function lookFor(folder: string, name: string): string | undefined {
  try {
    return findEntry(folder, name);
  } catch {
    return join(folder, name);
  }
}

function manifestOrWarning(folder: string, warn: (text: string) => void): Manifest | undefined {
  try {
    return readManifest(folder);
  } catch (error) {
    warn(`The default files are left as they are. ${describeError(error)}`);
    return undefined;
  }
}

/** A read-only folder is usually deliberate, so it gets no warning. */
function isReadOnly(error: unknown): boolean {
  return /^(EROFS|EACCES|EPERM)$/.test(errorCode(error) ?? "");
}

function hashOf(content: Buffer): string {
  return hash("sha256", content);
}
