// Merges package.json and the lockfile by key, and installs the result.

import { spawnSync } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { mergePackage } from "../carry/merge-package.ts";
import { type Importer, parseLockfile, rewriteLockfile, SECTIONS } from "../eject/lockfile.ts";
import { git, type Sides } from "../git.ts";
import { type Manifest, readManifest } from "../manifest.ts";
import { type Merge, markConflict, settle, sidesOf } from "./merge.ts";

export const LOCKFILE = "pnpm-lock.yaml";

/** Returns what the user should be told, and the words for the `pnpm install` that must follow. */
export function mergeDependencies(merge: Merge) {
  const manifests = {
    base: readManifest(merge.base),
    ours: readManifest(merge.fork.folder),
    theirs: readManifest(merge.theirs),
  };
  mergeManifest(merge, manifests);
  const lockfiles = sidesOf(merge, LOCKFILE);
  const lockfile = mergeLockfile(lockfiles);
  settle(merge, LOCKFILE, lockfile);
  // A plain install would leave the fork's own libraries tied to the old versions of their peers.
  const isMixed = lockfile !== lockfiles.ours && lockfile !== lockfiles.theirs;
  const install = isMixed ? ["install", "--fix-lockfile"] : ["install"];

  const namesIn = (manifest: Manifest) =>
    new Set(SECTIONS.flatMap((section) => Object.keys(manifest[section] ?? {})));
  const dropped = namesIn(manifests.base)
    .intersection(namesIn(manifests.ours))
    .difference(namesIn(manifests.theirs));
  const note = `No longer needed: ${[...dropped].join(", ")}. Add back any that your own code imports.`;
  return { notes: dropped.size > 0 ? [note] : [], install };
}

function mergeManifest(merge: Merge, manifests: Sides<Manifest>): void {
  const texts = sidesOf(merge, "package.json");
  if (texts.base === texts.ours || texts.base === texts.theirs) return;

  // A new version of a library that the fork has removed is no conflict: it stays removed.
  const theirs = structuredClone(manifests.theirs);
  for (const section of SECTIONS) {
    for (const name of Object.keys(manifests.base[section] ?? {})) {
      if (manifests.ours[section]?.[name] === undefined) delete theirs[section]?.[name];
    }
  }
  const { content, conflicted } = mergePackage(
    {
      base: JSON.stringify(manifests.base),
      ours: JSON.stringify(manifests.ours),
      theirs: JSON.stringify(theirs),
    },
    { base: "base", ours: "HEAD", theirs: merge.title },
  );
  (conflicted ? markConflict : settle)(merge, "package.json", String(content));
}

/**
 * Keeps the fork's versions where it changed them, and takes the course's elsewhere. The result never
 * has markers. Its settings are the course's, so pnpm sees that the fork's overrides are still to apply.
 */
function mergeLockfile(texts: Sides<string | undefined>): string | undefined {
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
    const entries = Object.entries(union(before, mine, latest)).filter(
      ([name]) => !before?.[name] || (mine?.[name] && latest?.[name]),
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
  const isNews = ([key, value]: [string, Value]) =>
    !(key in ours && isDeepStrictEqual(base[key], value));
  const all = { ...ours, ...Object.fromEntries(Object.entries(theirs).filter(isNews)) };
  return Object.fromEntries(Object.entries(all).sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** Pnpm keeps the locked versions, and mends whatever the merge left unresolved. */
export function installLibraries(folder: string, install: string[]): boolean {
  const words = [...install, "--no-frozen-lockfile"];
  const { status } = spawnSync("pnpm", words, { cwd: folder, stdio: "inherit" });
  git(folder, ["add", "--update", LOCKFILE]);
  return status === 0;
}
