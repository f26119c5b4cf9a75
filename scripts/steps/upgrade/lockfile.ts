// Merges pnpm's lockfile by key.

import { isDeepStrictEqual } from "node:util";
import { type Importer, parseLockfile, rewriteLockfile, SECTIONS } from "../eject/lockfile.ts";
import type { Sides } from "../git.ts";

/**
 * Keeps the fork's versions where it changed them, and takes the course's elsewhere. The result never
 * has markers. Its settings are the course's, so pnpm sees that the fork's overrides are still to apply.
 */
export function mergeLockfile(texts: Sides<string | undefined>): string | undefined {
  if (texts.ours === undefined || texts.base === texts.theirs) return texts.ours;
  const [base, ours, theirs] = [texts.base, texts.ours, texts.theirs].map((text) =>
    parseLockfile(text ?? ""),
  );
  // Across a change of format, pnpm resolves the fork's own libraries again.
  if (!base || !ours || ours.lockfileVersion !== theirs?.lockfileVersion) return texts.theirs;
  if (isDeepStrictEqual(base, ours)) return texts.theirs;

  const own: Importer = {};
  for (const section of SECTIONS) {
    const [before, mine, latest] = [base, ours, theirs].map(
      (lock) => lock.importers["."]?.[section],
    );
    const isRemoved = (name: string) => before?.[name] && !(mine?.[name] && latest?.[name]);
    const entries = Object.entries(union(before, mine, latest)).filter(
      ([name]) => !isRemoved(name),
    );
    if (entries.length > 0) own[section] = Object.fromEntries(entries);
  }
  return rewriteLockfile(texts.theirs ?? "", {
    ...theirs,
    importers: { ...ours.importers, ".": own },
    packages: union(base.packages, ours.packages, theirs.packages),
    snapshots: union(base.snapshots, ours.snapshots, theirs.snapshots),
  });
}

type Table<Value> = Record<string, Value>;

/** Every key of either side, in order. Where both have one, ours stands unless theirs has changed. */
function union<Value>(base: Table<Value> = {}, ours: Table<Value> = {}, theirs: Table<Value> = {}) {
  const isTaken = ([key, value]: [string, Value]) =>
    !(key in ours && isDeepStrictEqual(base[key], value));
  const all = { ...ours, ...Object.fromEntries(Object.entries(theirs).filter(isTaken)) };
  return Object.fromEntries(Object.entries(all).sort(([left], [right]) => (left < right ? -1 : 1)));
}
