// Everything the tool asks of git.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { StepsError } from "./errors.ts";
import { inspect, temporaryFolder } from "./files.ts";

/** A file in the last commit. */
export interface CommittedFile {
  mode: string;
  blob: string;
}

/** The three sides of a merge: the common ancestor, the later step and the earlier step. */
export interface Sides<Value> {
  base: Value;
  ours: Value;
  theirs: Value;
}

interface GitOptions {
  /** Added to this process's variables. */
  env?: Record<string, string>;
}

export function tryGit(folder: string, args: string[], { env }: GitOptions = {}) {
  const result = spawnSync("git", args, {
    cwd: folder,
    env: { ...process.env, ...env },
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (result.error) {
    throw new StepsError(`Could not run git (${result.error.message}). Is it installed?`);
  }
  return { status: result.status ?? -1, output: result.stdout, complaint: String(result.stderr) };
}

export function git(folder: string, args: string[], options?: GitOptions): Buffer {
  const { status, output, complaint } = tryGit(folder, args, options);
  if (status !== 0) throw new StepsError(`git failed in ${folder}: ${complaint.trim()}`);
  return output;
}

/** For a command that prints one value. */
export function gitValue(folder: string, args: string[], options?: GitOptions): string {
  return String(git(folder, args, options)).replace(/\n$/, "");
}

export function records(output: Buffer): string[] {
  return String(output).split("\0").filter(Boolean);
}

export function gitFolder(root: string): string {
  return String(git(root, ["rev-parse", "--absolute-git-dir"])).trim();
}

/** Arguments that give git the config of the repository around a folder, if there is one. */
export function repositorySettings(folder: string): string[] {
  const { status, output } = tryGit(folder, ["rev-parse", "--git-path", "config"]);
  return status === 0 ? ["-c", `include.path=${resolve(folder, String(output).trim())}`] : [];
}

function hasCommit(folder: string): boolean {
  return findCommit(folder, "HEAD") !== undefined;
}

/** The full id of the commit that a name stands for, if the repository has it. */
export function findCommit(folder: string, name: string): string | undefined {
  const words = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  const { status, output } = tryGit(folder, words);
  return status === 0 ? String(output).trim() : undefined;
}

/** The course's last commit. A download has none, even when it lies inside another repository. */
export function courseCommit(root: string): string | undefined {
  return inspect(join(root, ".git")) && findCommit(root, "HEAD");
}

/** Tracked and untracked paths under a folder, except the ignored ones. Some may be deleted. */
export function knownPaths(folder: string): string[] {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const { status, output } = tryGit(folder, listing);
  if (status === 0) return [...new Set(records(output))].sort();

  // A download of the course has no repository; an empty one still applies the ignore rules.
  using repository = temporaryFolder();
  git(repository.path, ["init", "--bare"]);
  const location = ["--git-dir", repository.path, "--work-tree", dirname(folder)];
  return records(git(folder, [...location, ...listing])).sort();
}

/** Paths under a folder that differ from the last commit: staged, unstaged or untracked. */
export function uncommittedPaths(folder: string): Set<string> {
  if (!hasCommit(folder)) return new Set(knownPaths(folder));
  const changed = git(folder, ["diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD"]);
  const untracked = git(folder, ["ls-files", "-z", "--others", "--exclude-standard"]);
  return new Set([...records(changed), ...records(untracked)]);
}

export function committedFiles(folder: string): Map<string, CommittedFile> {
  const files = new Map<string, CommittedFile>();
  if (!hasCommit(folder)) return files;
  for (const record of records(git(folder, ["ls-tree", "-z", "-r", "HEAD"]))) {
    const tab = record.indexOf("\t");
    const [mode = "", , blob = ""] = record.slice(0, tab).split(" ");
    files.set(record.slice(tab + 1), { mode, blob });
  }
  return files;
}

export function readBlob(folder: string, blob: string): Buffer {
  return git(folder, ["cat-file", "blob", blob]);
}

export function mergeText({ base, ours, theirs }: Sides<Buffer | string>, labels: Sides<string>) {
  // The command reads only files, so the contents go to a temporary folder.
  using folder = temporaryFolder();
  const contents = { ours, base, theirs };
  for (const [name, content] of Object.entries(contents)) {
    writeFileSync(join(folder.path, name), content);
  }
  const { status, output, complaint } = tryGit(folder.path, [
    "merge-file",
    "--stdout",
    ...[labels.ours, labels.base, labels.theirs].flatMap((label) => ["-L", label]),
    ...Object.keys(contents),
  ]);
  // Small exit codes count conflicts; only the others are failures.
  if (status < 0 || status > 127)
    throw new StepsError(`git merge-file failed: ${complaint.trim()}`);
  return { content: output, conflicted: status > 0 };
}
