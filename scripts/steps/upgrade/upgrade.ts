// `steps upgrade`: merges into a fork what has changed in the course since it was ejected.
//
// The merge has three sides. `base` is what eject made at the fork's commit, `theirs` is what it makes
// now, and `ours` is the fork. The first two are drafts in a temporary folder, so the fork is not
// touched until one git command applies the whole result.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { listSteps, type Print } from "../course.ts";
import { hasUncommittedInput } from "../eject/eject.ts";
import { ORIGIN_FILE, type Origin } from "../eject/origin.ts";
import { featuresNeeding } from "../eject/without.ts";
import { StepsError } from "../errors.ts";
import { temporaryFolder } from "../files.ts";
import { courseCommit, tryGit } from "../git.ts";
import { findProductStep } from "../product.ts";
import { applyMerge, type Conflict } from "./apply.ts";
import { changelogBetween } from "./changelog.ts";
import { installLibraries, LOCKFILE, mergeDependencies } from "./dependencies.ts";
import { ejectAt } from "./eject-at.ts";
import { keepDeletedFeaturesOut, mergeFeatureList } from "./features.ts";
import { ABORT, openFork, recordOrigin } from "./fork.ts";
import { findStart, shortId } from "./history.ts";
import { type Merge, settle } from "./merge.ts";

export interface UpgradeOptions {
  /** The commit that the fork was ejected from, if it records none that the course has. */
  from?: string;
  /** More features to leave out, from now on. */
  without?: string[];
  /** Features that were left out, to bring back. */
  with?: string[];
  install?: boolean;
}

/** Returns false if something is left for the user to mend. */
export function upgrade(root: string, folder: string, options: UpgradeOptions, print: Print) {
  const latest = courseCommit(root);
  if (!latest) {
    throw new StepsError("This copy of the course has no git history. Upgrade from a clone.");
  }
  const fork = openFork(root, folder);
  const start = findStart(root, fork.origin.commit, options.from);
  const step = findProductStep(listSteps(root));
  if (hasUncommittedInput(root, step)) print("The course's uncommitted changes are left out.");

  const exists = (feature: string) =>
    tryGit(root, ["cat-file", "-e", `${latest}:${step.name}/product/src/features/${feature}`])
      .status === 0;
  const without = featuresLeftOut(fork.origin.without, options, exists);
  if (fork.origin.commit === latest && isDeepStrictEqual(without, fork.origin.without)) {
    print(`${fork.origin.name} is up to date with this course, at ${shortId(latest)}.`);
    return true;
  }
  const { name } = fork.origin;
  const next: Origin = { commit: latest, uncommitted: false, name, without };

  print(`Upgrading ${name} from ${shortId(start)} to ${shortId(latest)}.`);
  using drafts = temporaryFolder();
  const merge: Merge = {
    fork,
    base: join(drafts.path, "base"),
    theirs: join(drafts.path, "theirs"),
    title: `Upgrade to Brine ${shortId(latest)}`,
    marked: new Map(),
  };
  // This one first, since it is the one that refuses a wrong choice of features.
  ejectAt(root, latest, next, merge.theirs, print);
  ejectAt(root, start, fork.origin, merge.base, print);

  const { notes, install } = mergeDependencies(merge);
  notes.push(...keepDeletedFeaturesOut(merge));
  mergeFeatureList(merge);
  const news = changelogBetween(root, start, latest);
  // The record changes last, so a merge that is interrupted never claims the new commit.
  settle(merge, ORIGIN_FILE, fork.read(ORIGIN_FILE));
  const { changed, changedByFork, conflicts } = applyMerge(merge);
  recordOrigin(fork, next);
  if (start !== fork.origin.commit) {
    notes.push(
      `Files that you have changed since ${shortId(start)}: ${changedByFork.length}. If that is too many, --from is wrong: undo the upgrade.`,
    );
  }

  print(
    news ? `\nNew or reworded in the changelog:\n\n${news}\n` : "The changelog has no new entries.",
  );
  const needsInstall = changed.some((path) => INSTALL_INPUTS.includes(path));
  const canInstall =
    options.install !== false &&
    fork.files.has(LOCKFILE) &&
    !conflicts.some(({ path }) => INSTALL_INPUTS.includes(path));
  const installed = needsInstall && canInstall && installLibraries(folder, install);
  const installFailed = needsInstall && canInstall && !installed;
  if (installFailed) notes.push("The merge is done, but `pnpm install` failed.");

  for (const note of notes) print(note);
  print(`Files merged: ${changed.length}. Conflicts: ${conflicts.length}. Nothing is committed.`);
  print(nextSteps(folder, conflicts, needsInstall && !installed ? install : undefined));
  return conflicts.length === 0 && !installFailed;
}

/** Sorted, as in the record. `exists` says whether the course still has a feature. */
function featuresLeftOut(
  recorded: string[],
  { without: more = [], with: back = [] }: UpgradeOptions,
  exists: (feature: string) => boolean,
): string[] {
  const unknown = back.find((name) => !recorded.includes(name));
  if (unknown) {
    const choices = recorded.join(", ") || "none";
    throw new StepsError(`"${unknown}" is not left out of this fork. Left out: ${choices}.`);
  }
  // The course may have dropped a feature that was left out, or added one that needs it.
  const stillOut = recorded.flatMap((name) => [name, ...featuresNeeding(name)]).filter(exists);
  return [...new Set([...stillOut.filter((name) => !back.includes(name)), ...more])].sort();
}

const INSTALL_INPUTS = ["package.json", LOCKFILE, "pnpm-workspace.yaml", ".pnpmfile.cjs"];

function nextSteps(folder: string, conflicts: Conflict[], install?: string[]): string {
  const steps = [
    conflicts.length > 0 && "Resolve each conflict, then `git add` or `git rm` its file.",
    install && `Run \`pnpm ${install.join(" ")}\`, and \`git add ${LOCKFILE}\`.`,
    "Run `pnpm check`, then `git commit`.",
  ];
  return [
    ...conflicts.map(({ path, cause }) => `  ${path}: ${cause}`),
    `\nIn ${folder}:`,
    ...steps.filter(Boolean).map((step) => `  ${step}`),
    `To undo the upgrade instead, run \`${ABORT}\` there, and \`pnpm install\`.`,
  ].join("\n");
}
