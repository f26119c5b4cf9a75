// Merges package.json and the lockfile by key, and installs the result.

import { spawnSync } from "node:child_process";
import { mergePackage } from "../carry/merge-package.ts";
import { SECTIONS } from "../eject/lockfile.ts";
import { git, type Sides } from "../git.ts";
import { type Manifest, readManifest } from "../manifest.ts";
import { mergeLockfile } from "./lockfile.ts";
import { type Merge, markConflict, settle, sidesOf } from "./merge.ts";

export const LOCKFILE = "pnpm-lock.yaml";

/** Returns what the user should be told, and the arguments of the `pnpm install` that must follow. */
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

  const dropped = namesIn(manifests.base)
    .intersection(namesIn(manifests.ours))
    .difference(namesIn(manifests.theirs));
  const note = `No longer needed: ${[...dropped].join(", ")}. Add back any that your own code imports.`;
  return { notes: dropped.size > 0 ? [note] : [], install };
}

function namesIn(manifest: Manifest): Set<string> {
  return new Set(SECTIONS.flatMap((section) => Object.keys(manifest[section] ?? {})));
}

function mergeManifest(merge: Merge, manifests: Sides<Manifest>): void {
  const texts = sidesOf(merge, "package.json");
  if (texts.base === texts.ours || texts.base === texts.theirs) return;

  // A new version of a library that the fork has removed is no conflict: it stays removed.
  const theirs = structuredClone(manifests.theirs);
  for (const name of namesIn(manifests.base).difference(namesIn(manifests.ours))) {
    for (const section of SECTIONS) {
      if (manifests.base[section]?.[name]) delete theirs[section]?.[name];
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

/** Pnpm keeps the locked versions, and mends whatever the merge left unresolved. */
export function installLibraries(folder: string, install: string[]): boolean {
  const words = [...install, "--no-frozen-lockfile"];
  const { status } = spawnSync("pnpm", words, { cwd: folder, stdio: "inherit" });
  git(folder, ["add", "--update", LOCKFILE]);
  return status === 0;
}
