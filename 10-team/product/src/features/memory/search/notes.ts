// Finds the notes in a folder, and keeps track of which of them may have changed.

import { type FSWatcher, lstatSync, readdirSync, type Stats, watch } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { describeError, errorCode } from "../../../lib/errors.ts";
import { stampOf } from "../../../lib/file-cache.ts";
import type { IndexOptions } from "./index.ts";

// A watcher can miss a change, so every file is rechecked at intervals: longer ones for more files.
const SWEEP_MILLISECONDS = { least: 1000, perWatchedFile: 5, perUnwatchedFile: 0.2 };
const MOST_HINTS = 1000;

export type Notes = ReturnType<typeof watchNotes>;

/** Paths are relative to the folder, with forward slashes. "" is the folder itself. */
export function watchNotes({ folder, skip = [], now, warn }: IndexOptions) {
  const skipped = new Set(skip.map((name) => name.toLowerCase()));
  const watchers = new Map<string, FSWatcher | undefined>();
  const hints = new Set([""]);
  let swept = { clock: 0, real: 0, rest: 0 };

  const isHidden = (path: string) => /(?:^|\/)\./.test(path) || skipped.has(path.toLowerCase());

  function hint(path: string): void {
    hints.add(hints.size < MOST_HINTS ? path : "");
  }

  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      const gone = errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
      if (!gone) warn(`${describeError(error)} It is left out of recall for now.`);
      return undefined;
    }
  }

  /** Links are not followed: the target is either indexed anyway, or outside this scope. */
  function statOf(path: string): Stats | undefined {
    return isHidden(path) ? undefined : attempt(() => lstatSync(`${folder}${sep}${path}`));
  }

  function statWithoutLinks(path: string): Stats | undefined {
    const parent = posix.dirname(path);
    return parent === "." || statWithoutLinks(parent)?.isDirectory() ? statOf(path) : undefined;
  }

  function walk(path: string, stats: Stats | undefined, found: Map<string, string>): void {
    const version = versionOf(path, stats);
    if (version) found.set(path, version);
    if (path && !stats?.isDirectory()) return;
    watchers.set(path, startWatching(path));
    for (const name of attempt(() => readdirSync(join(folder, path))) ?? []) {
      const child = path ? `${path}/${name}` : name;
      walk(child, statOf(child), found);
    }
  }

  function startWatching(path: string): FSWatcher | undefined {
    try {
      return watch(join(folder, path), { persistent: false }, (_, name) => {
        hint(name ? posix.join(path, name) : path);
      }).on("error", () => hint(""));
    } catch {
      return undefined;
    }
  }

  /** Lists the notes at or under a path, each with a version string that changes when the file does. */
  function list(start: string): Map<string, string> {
    // A folder may have been replaced, so each gets a new watcher, before its old one is closed.
    const old = [...watchers].filter(([path]) => !start || `${path}/`.startsWith(`${start}/`));
    for (const [path] of old) watchers.delete(path);
    const found = new Map<string, string>();
    walk(start, start ? statWithoutLinks(start) : undefined, found);
    for (const [, watcher] of old) watcher?.close();
    if (!start) {
      const { least, perWatchedFile, perUnwatchedFile } = SWEEP_MILLISECONDS;
      const each = watchers.values().every(Boolean) ? perWatchedFile : perUnwatchedFile;
      const rest = Math.max(least, found.size * each);
      swept = { clock: now().getTime(), real: performance.now(), rest };
    }
    return found;
  }

  return {
    list,
    versionOf: (path: string) => versionOf(path, statWithoutLinks(path)),
    modifiedAt: (path: string) => statOf(path)?.mtimeMs ?? 0,
    changed(path: string): void {
      const inner = relative(folder, resolve(folder, path));
      hint(inner.startsWith("..") || isAbsolute(inner) ? "" : inner.replaceAll(sep, "/"));
    },
    /** Returns the paths that may have changed since the last call. */
    takeHints(): string[] {
      const byClock = Math.abs(now().getTime() - swept.clock);
      if (Math.max(byClock, performance.now() - swept.real) >= swept.rest) hints.add("");
      const taken = [...hints];
      hints.clear();
      return taken;
    },
    close(): void {
      for (const watcher of watchers.values()) watcher?.close();
      watchers.clear();
      hints.add("");
    },
  };
}

function versionOf(path: string, stats: Stats | undefined): string | undefined {
  if (!stats?.isFile() || !/\.md$/i.test(path)) return undefined;
  return stampOf(stats);
}
