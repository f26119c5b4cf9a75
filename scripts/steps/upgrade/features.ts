// Merges the fork's choice of features with the course's.

import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../files.ts";
import { git, mergeText, records } from "../git.ts";
import { commitDraft } from "./commit-draft.ts";
import { type Merge, settle, sidesOf } from "./merge.ts";

const FEATURES = "src/features";
const LIST = `${FEATURES}/index.ts`;

const featureOn = (line: string) => /^export .* "\.\/([\w-]+)\/index\.ts";$/.exec(line)?.[1];

/**
 * Takes each feature whose folder the fork has deleted out of both drafts. Otherwise its changed files
 * would be conflicts, and its new files would arrive without the ones that they import.
 */
export function keepDeletedFeaturesOut(merge: Merge): string[] {
  const { fork, base, theirs } = merge;
  const paths = [...fork.files.keys()];
  const features = readdirSync(join(theirs, FEATURES), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);
  const missing = features.filter(
    (name) =>
      existsSync(join(base, FEATURES, name)) &&
      !paths.some((path) => path.startsWith(`${FEATURES}/${name}/`)),
  );
  const deleted = missing.length > 0 ? notMoved(merge, missing) : [];
  if (deleted.length === 0) return [];

  for (const draft of [base, theirs]) {
    for (const name of deleted) rmSync(join(draft, FEATURES, name), { recursive: true });
    const lines = readText(join(draft, LIST))?.split("\n");
    const kept = lines?.filter((line) => !deleted.includes(featureOn(line) ?? ""));
    if (kept) writeFileSync(join(draft, LIST), kept.join("\n"));
  }
  return [`Features that you deleted stay out: ${deleted.join(", ")}.`];
}

/** A feature was moved, and still needs the course's fixes, if git finds most of its files elsewhere. */
function notMoved({ fork, base }: Merge, names: string[]): string[] {
  const before = commitDraft(fork.folder, base, "Before the upgrade");
  const words = ["diff", "-z", "--name-only", "--relative", "--diff-filter=D", before, "HEAD"];
  const missing = records(git(fork.folder, [...words, "--no-renames"]));
  const deleted = records(git(fork.folder, [...words, "--find-renames", "-l0"]));
  return names.filter((name) => {
    const count = (paths: string[]) =>
      paths.filter((path) => path.startsWith(`${FEATURES}/${name}/`)).length;
    return count(deleted) > count(missing) / 2;
  });
}

/** Merges the list as a set, since two features added on neighbouring lines would conflict as text. */
export function mergeFeatureList(merge: Merge): void {
  const sides = sidesOf(merge, LIST);
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(parseList);
  if (!base || !ours || !theirs || sides.base === sides.ours || sides.base === sides.theirs) return;

  const heads = { base: base.head, ours: ours.head, theirs: theirs.head };
  const head = mergeText(heads, { base: "", ours: "", theirs: "" });
  const removed = base.lines.difference(ours.lines.intersection(theirs.lines));
  const lines = [...ours.lines.union(theirs.lines).difference(removed)];
  const isOneLineEach = new Set(lines.map(featureOn)).size === lines.length;
  if (head.conflicted || !isOneLineEach) return;

  const sorted = lines.toSorted((left, right) =>
    String(featureOn(left)).localeCompare(String(featureOn(right)), "en"),
  );
  settle(merge, LIST, `${head.content}${sorted.join("\n")}\n`);
}

/** Undefined unless the file is some text and then only features' lines. Git merges any other. */
function parseList(text: string | undefined) {
  const all = text?.trimEnd().split("\n") ?? [];
  const first = all.findIndex(featureOn);
  if (first < 0 || !all.slice(first).every(featureOn)) return undefined;
  const head = all.slice(0, first).map((line) => `${line}\n`);
  return { head: head.join(""), lines: new Set(all.slice(first)) };
}
