// Commits a teammate's work and merges the user's branch into it, so that any conflict is in the
// teammate's worktree and not in the user's files.

import { lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../lib/text.ts";
import { type Git, headOf, refuseSubmodules } from "./git.ts";
import type { Worktree } from "./store.ts";

const MARKER = /^(<{7}|>{7})( |\r?$)/m;

/** Commits everything, and then merges `base` in. Returns the files that conflict. */
export async function sync(git: Git, base: string, message: string): Promise<string[]> {
  const unresolved = (await git.commitOf("MERGE_HEAD")) ? await unresolvedIn(git) : [];
  if (unresolved.length > 0) return unresolved;
  await commitAll(git, message);

  const flags = ["--ff", "--no-edit", "--no-overwrite-ignore"];
  const { code, error } = await git.attempt("merge", ...flags, headOf(base));
  if (code === 0) return [];
  const conflicts = await unmergedIn(git);
  if (conflicts.length === 0) throw new Error(`${base} could not be merged in. ${error}`);
  return conflicts;
}

/** Moves all unmerged work to a new branch, and resets the worktree. Returns the new branches. */
export async function setAside(git: Git, tree: Worktree, task: string): Promise<string[]> {
  await commitAll(git, `Unfinished work on ${task}`);
  if (await git.isAncestor("HEAD", headOf(tree.base))) return [];
  const commit = await git.run("rev-parse", "--short", "HEAD");
  const branch = `wt-aside/${task.replace("/", "-")}-${commit}`;
  await git.run("branch", "--force", branch);
  const reset = ["--no-overwrite-ignore", "--no-track", "-B", tree.branch, headOf(tree.base)];
  await git.run("checkout", ...reset);
  // Files that only the old branch's .gitignore was hiding are still here, so go round again.
  await refuseSubmodules(git);
  return [branch, ...(await setAside(git, tree, task))];
}

async function commitAll(git: Git, message: string): Promise<void> {
  const added = await git.paths("ls-files", "--others", "--exclude-standard");
  const nested = added.find((path) => path.endsWith("/"));
  if (nested) {
    throw new Error(
      `${nested} is a git repository of its own, so its files would be left out. Delete its .git, or ignore it.`,
    );
  }
  await git.run("add", "--all");
  if (!(await git.succeeds("diff", "--cached", "--quiet")) || (await git.commitOf("MERGE_HEAD")))
    await git.run("commit", "--no-verify", "--cleanup=whitespace", `--message=${message}`);
}

const unmergedIn = (git: Git) => git.paths("diff", "--name-only", "--diff-filter=U");

async function unresolvedIn(git: Git): Promise<string[]> {
  // Compared with both sides, so that `git add` on a file with markers does not hide it.
  const theirs = new Set(await git.paths("diff", "--name-only", "MERGE_HEAD"));
  const ours = await git.paths("diff", "--name-only", "HEAD");
  const marked = ours.filter((path) => theirs.has(path) && hasMarkers(join(git.folder, path)));

  // A binary or deleted file gets no markers. Committing it untouched would undo the other side.
  const merge = await git.run("rev-parse", "--path-format=absolute", "--git-path", "MERGE_HEAD");
  const began = statSync(merge).ctimeMs;
  const untouched = (await unmergedIn(git)).filter((path) => {
    const stats = lstatSync(join(git.folder, path), { throwIfNoEntry: false });
    return stats && stats.ctimeMs <= began;
  });
  return [...new Set([...marked, ...untouched])];
}

function hasMarkers(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size >= 20 * MIB) return false;
  return MARKER.test(readFileSync(file, "latin1"));
}
