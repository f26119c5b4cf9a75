// Tracks changes to a collection's files, which any program may write, without rereading them all.
import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../../../lib/errors.ts";
import type { Layout } from "./layout.ts";
import type { CollectionOptions } from "./model.ts";
import { type Found, readRecord } from "./records.ts";

/** So many of the newest files are rechecked at each poll: they may be half written, or being edited. */
const RECENT_FILES = 50;
/** A folder's timestamp is coarse, so it is trusted only once it is this old. */
const SETTLED_MS = 2500;

interface Folder {
  version?: string;
  files: Set<string>;
  folders: string[];
}

export function scanner(root: string, { warn, limits }: CollectionOptions) {
  const found = new Map<string, Found & { version: string; changed: number }>();
  const folders = new Map<string, Folder>();
  /** Counts the changes to `found`, so that callers can cache what they derive from it. */
  let changes = 0;
  let recent = { at: 0, paths: [] as string[] };

  /** Finds new and removed files, and edits to recent ones. With `everything`, edits to any. */
  function update(layout: Layout, everything: boolean): void {
    for (const path of recent.paths) check(path);
    visit("", layout, everything);
    if (recent.at === changes) return;
    const newest = [...found.values()].sort((a, b) => b.changed - a.changed);
    recent = { at: changes, paths: newest.slice(0, RECENT_FILES).map(({ path }) => path) };
  }

  /** Reads one file, if it has changed. */
  function check(path: string): void {
    const file = join(root, path);
    const stats = statSync(file, { throwIfNoEntry: false });
    const version = stats && versionOf(stats);
    if (version === found.get(path)?.version) return;
    changes++;
    found.delete(path);
    if (!stats || !version) return;

    const record = readRecord(file, path, stats.mtime, limits.file_bytes);
    if (record.problem) warn(`${record.problem} The file is left out until that is fixed.`);
    found.set(path, { ...record, version, changed: stats.ctimeMs });
  }

  function visit(path: string, layout: Layout, everything: boolean): void {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    const before = folders.get(path);
    let folder = before;
    if (!folder || !stats || everything || folder.version !== versionOf(stats)) {
      folder = stats?.isDirectory() ? list(path, stats, layout) : { files: new Set(), folders: [] };
      folders.set(path, folder);
      for (const file of before?.files.difference(folder.files) ?? []) check(file);
      for (const file of folder.files) if (everything || !found.has(file)) check(file);
    }
    for (const inner of new Set([...(before?.folders ?? []), ...folder.folders])) {
      visit(inner, layout, everything);
    }
  }

  function list(path: string, stats: Stats, layout: Layout): Folder {
    const settled = Math.abs(Date.now() - stats.ctimeMs) > SETTLED_MS;
    const version = settled ? versionOf(stats) : undefined;
    const folder: Folder = { version, files: new Set(), folders: [] };
    for (const entry of entriesIn(path)) {
      const inner = path ? `${path}/${entry.name}` : entry.name;
      if (entry.name.startsWith(".") || layout.excludes(inner)) continue;
      // Symbolic links are not followed, since one may lead to where the agent can write.
      if (entry.isDirectory()) folder.folders.push(inner);
      else if (entry.isFile() && /\.md$/i.test(inner)) folder.files.add(inner);
      else if (entry.isSymbolicLink()) {
        warn(`${join(root, inner)} is a link, and is left out. Put the real one there.`);
      }
    }
    return folder;
  }

  function entriesIn(path: string) {
    try {
      return readdirSync(join(root, path), { withFileTypes: true });
    } catch (error) {
      if (path === "") throw error;
      warn(`A folder is left out. ${describeError(error)}`);
      return [];
    }
  }

  return { found, changes: () => changes, update, check };
}

function versionOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}
