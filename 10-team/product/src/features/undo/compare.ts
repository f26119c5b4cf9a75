// Works out what a command changed, from the listings before and after it.

import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Doubt, Step } from "./journal.ts";
import type { Entry, Listing } from "./scan.ts";
import { attempt, same, type Version } from "./versions.ts";

/** A file system's clock runs a few milliseconds behind the system's. */
const CLOCK_LAG_MS = 20;

export interface Period {
  from: number;
  to?: number;
  doubt: Doubt;
}

export interface RunContext {
  folder: string;
  started: number;
  /** The steps that other tools and chats have recorded since the command started, by path. */
  others: Map<string, Step[]>;
  /** When something else may have been changing files too. */
  periods: Period[];
}

/** A step, with the git blob of the file's earlier content. */
export type Found = Step & { blob?: string; size: number };

export function changesBetween(earlier: Listing, later: Listing, around: RunContext): Found[] {
  const { folder, others, periods } = around;
  const found: Found[] = [];
  let inodes: Set<string> | undefined;

  /** Whether the file is older than the command, but was not covered. This may be its only copy. */
  function wasMovedIn(path: string, entry?: Entry, old?: Entry): boolean {
    if (entry?.type !== "file" || (old && inodeOf(old) === inodeOf(entry))) return false;
    const born = statsOf(path)?.birthtimeMs ?? 0;
    if (born <= 0 || born >= around.started - CLOCK_LAG_MS) return false;
    inodes ??= new Set(
      earlier.values().flatMap((each) => (each.type === "file" ? [inodeOf(each)] : [])),
    );
    return !inodes.has(inodeOf(entry));
  }

  for (const key of new Set([...earlier.keys(), ...later.keys()])) {
    const [old, entry] = [earlier.get(key), later.get(key)];
    const [before, after] = [versionOf(old), versionOf(entry)];
    if (same(before, after) || isSameFile(old, entry)) continue;
    // The file is not deleted: its folder has become unreadable or is not covered any more.
    if (!entry && isUnderUnsaved(key, later)) continue;

    const path = join(folder, key);
    const known = others.get(path) ?? [];
    const isExplained =
      same(known[0]?.before ?? null, before) && same(known.at(-1)?.after ?? null, after);
    if (isExplained && known.every(({ doubt }) => !doubt)) continue;

    const time = periods.length > 0 ? changeTimeOf(path) : 0;
    // A deletion has no time of its own. It was at or before the last change to its folder.
    const period = periods.find(
      ({ from, to = time }) => time >= from - CLOCK_LAG_MS && (!entry || time <= to),
    );
    const shared = known.length > 0 ? "overlap" : undefined;
    const doubt = period?.doubt ?? shared ?? (wasMovedIn(path, entry, old) ? "moved" : undefined);
    const saved = old?.type === "file" ? old : undefined;
    const blob = saved?.masked ?? saved?.hash;
    found.push({ path, before, after, doubt, blob, size: saved?.size ?? 0 });
  }
  return found;
}

function versionOf(entry?: Entry): Version {
  if (entry?.type === "file") return { type: "file", mode: entry.mode, hash: entry.hash };
  return entry?.type === "unsaved" ? { type: "unsaved", stamp: entry.stamp } : (entry ?? null);
}

/** The file is unchanged, and is listed differently only because the ignore rules changed. */
function isSameFile(old?: Entry, entry?: Entry): boolean {
  return old?.type === "unsaved" && entry?.type === "file" && old.stamp === entry.stamp;
}

function isUnderUnsaved(key: string, listing: Listing): boolean {
  const parent = dirname(key);
  if (parent === ".") return false;
  const entry = listing.get(parent);
  return entry
    ? entry.type === "unsaved" && Boolean(entry.isFolder)
    : isUnderUnsaved(parent, listing);
}

function inodeOf(entry: Entry): string {
  return entry.type === "file" ? entry.stamp.slice(0, entry.stamp.indexOf(" ")) : "";
}

function changeTimeOf(path: string): number {
  return statsOf(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changeTimeOf(dirname(path)));
}

const statsOf = (path: string) => attempt(() => lstatSync(path));
