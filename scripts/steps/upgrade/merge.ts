// Has git merge the difference between two drafts into the fork, as it would another branch's commit.

import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { StepsError } from "../errors.ts";
import { inspect, readText, temporaryFolder, writeVersion } from "../files.ts";
import { git, gitFolder, gitValue, records, type Sides, tryGit } from "../git.ts";
import { type Fork, listed } from "./fork.ts";

export interface Merge {
  fork: Fork;
  /** The folders of the two drafts. */
  base: string;
  theirs: string;
  /** Labels the course's side of a conflict, and is offered as the commit's message. */
  title: string;
  /** Files whose conflict markers were placed by this tool, and not by git. */
  marked: Map<string, string>;
}

export interface Conflict {
  path: string;
  cause: string;
}

export function sidesOf({ fork, base, theirs }: Merge, path: string): Sides<string | undefined> {
  return {
    base: readText(join(base, path)),
    ours: fork.read(path),
    theirs: readText(join(theirs, path)),
  };
}

/** Makes `text` the result for a file, by making it look as if only the course had changed it. */
export function settle({ fork, base, theirs }: Merge, path: string, text: string | undefined) {
  for (const [folder, content] of [
    [base, fork.read(path)],
    [theirs, text],
  ] as const) {
    const version =
      content === undefined ? undefined : { content: Buffer.from(content), executable: false };
    writeVersion(join(folder, path), version);
  }
}

/** Leaves a file unmerged, with this text. Git never merges a file that both sides have added. */
export function markConflict(merge: Merge, path: string, text: string): void {
  rmSync(join(merge.base, path), { force: true });
  merge.marked.set(path, text);
}

/** Stages all that merges cleanly, and leaves the rest as unmerged paths. */
export function applyMerge({ fork, base, theirs, title, marked }: Merge) {
  const { folder } = fork;
  const before = commitDraft(folder, base, "Before the upgrade", []);
  const after = commitDraft(folder, theirs, title, ["-p", before]);
  const differing = (...words: string[]) =>
    records(git(folder, ["diff", "-z", "--name-only", "--no-renames", "--relative", ...words]));
  refuseToOverwrite(fork, differing("--diff-filter=d", before, after));

  // With folders' renames followed too, git could write to a path that was not checked just now.
  const settings = ["-c", "merge.renames=true", "-c", "merge.directoryRenames=false"];
  const { status, complaint } = tryGit(folder, [...settings, "cherry-pick", "--no-commit", after]);
  if (status !== 0 && conflictsIn(folder).length === 0) {
    throw new StepsError(`git could not merge into ${folder}: ${complaint.trim()}`);
  }
  for (const [path, text] of marked) writeFileSync(join(folder, path), text);

  // Nothing can break for lack of a page, so one that the fork has deleted is not worth a question.
  for (const { path, cause } of conflictsIn(folder)) {
    const isDeletedPage = cause === CAUSES.DU && path.startsWith("docs/");
    if (isDeletedPage) git(folder, ["--literal-pathspecs", "rm", "--quiet", "--", path]);
  }
  return { changed: differing("--cached", "HEAD"), conflicts: conflictsIn(folder) };
}

/** Git wants a name for each commit, and the user may have set none. */
const AUTHOR = { GIT_AUTHOR_NAME: "upgrade", GIT_AUTHOR_EMAIL: "" };
const COMMITTER = { GIT_COMMITTER_NAME: "upgrade", GIT_COMMITTER_EMAIL: "" };

/** Stores a draft as a commit on no branch: the repository as it is, with the draft in the fork's place. */
function commitDraft(folder: string, draft: string, message: string, parents: string[]): string {
  using temporary = temporaryFolder();
  const env = { ...AUTHOR, ...COMMITTER, GIT_INDEX_FILE: join(temporary.path, "index") };
  const inFork = (...words: string[]) => gitValue(folder, words, { env });

  const location = ["--git-dir", gitFolder(folder), "--work-tree", draft];
  git(draft, [...location, "add", "--all", "--force"], { env });
  let tree = inFork("write-tree");
  const prefix = inFork("rev-parse", "--show-prefix");
  if (prefix !== "") {
    inFork("read-tree", "HEAD");
    inFork("rm", "-r", "--cached", "--force", "--quiet", ".");
    inFork("read-tree", `--prefix=${prefix}`, tree);
    tree = inFork("write-tree");
  }
  return inFork("commit-tree", "--no-gpg-sign", "-m", message, ...parents, tree);
}

/** Git itself replaces an ignored file without a word, and nothing could bring that back. */
function refuseToOverwrite({ folder, files }: Fork, incoming: string[]): void {
  function obstacleAt(path: string): string[] {
    if (files.has(path)) return [];
    const stats = inspect(join(folder, path));
    if (!stats?.isDirectory()) return stats ? [path] : [];
    return records(git(folder, ["--literal-pathspecs", "ls-files", "-z", "--others", "--", path]));
  }
  function obstacleAbove(path: string): string[] {
    const parent = dirname(path);
    if (parent === ".") return [];
    const isFolder = inspect(join(folder, parent))?.isDirectory();
    return [...obstacleAbove(parent), ...(isFolder ? [] : obstacleAt(parent))];
  }
  const obstacles = new Set(
    incoming.flatMap((path) => [...obstacleAbove(path), ...obstacleAt(path)]),
  );
  if (obstacles.size === 0) return;
  throw new StepsError(
    `The upgrade would replace files that git does not track. Move them out of ${folder}, and retry.
${listed([...obstacles])}`,
  );
}

/** By the code that `git status` gives. */
const CAUSES: Record<string, string> = {
  UU: "you and the course both changed it",
  AA: "you and the course both wrote it",
  UD: "you changed it, and the course deleted it",
  DU: "you deleted it, and the course changed it",
  DD: "you and the course moved it to different places",
  AU: "you put it here, and the course's layout differs",
  UA: "the course put it here, and your layout differs",
};

function conflictsIn(folder: string): Conflict[] {
  const prefix = gitValue(folder, ["rev-parse", "--show-prefix"]);
  const words = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "."];
  return records(git(folder, words)).flatMap((line) => {
    const cause = CAUSES[line.slice(0, 2)];
    return cause ? [{ path: line.slice(3 + prefix.length), cause }] : [];
  });
}
