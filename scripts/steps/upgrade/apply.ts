// Has git merge the difference between two drafts into the fork, as it would another branch's commit.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { StepsError } from "../errors.ts";
import { git, gitValue, records, tryGit } from "../git.ts";
import { commitDraft } from "./commit-draft.ts";
import type { Merge } from "./merge.ts";
import { refuseToOverwrite } from "./overwrite.ts";

export interface Conflict {
  path: string;
  cause: string;
}

/** Unlike a reset, this also clears new files that git had not yet staged. */
const SET_ASIDE = "git stash push --include-untracked .";

/** Stages all that merges cleanly, and leaves the rest as unmerged paths. */
export function applyMerge({ fork, base, theirs, title, marked }: Merge) {
  const { folder } = fork;
  const before = commitDraft(folder, base, "Before the upgrade");
  const after = commitDraft(folder, theirs, title, before);
  const differing = (...words: string[]) =>
    records(git(folder, ["diff", "-z", "--name-only", "--no-renames", "--relative", ...words]));
  refuseToOverwrite(fork, differing("--diff-filter=d", before, after));

  // If git followed renamed folders, it could write to a path that was not checked above.
  const settings = ["-c", "merge.renames=true", "-c", "merge.directoryRenames=false"];
  const { status, complaint } = tryGit(folder, [...settings, "cherry-pick", "--no-commit", after]);
  if (status !== 0 && conflictsIn(folder).length === 0) {
    throw new StepsError(
      `git could not finish the merge. Set aside what it wrote in ${folder} with \`${SET_ASIDE}\`, and retry.
${complaint.trim()}`,
    );
  }
  for (const [path, text] of marked) writeFileSync(join(folder, path), text);

  // No code depends on the manual, so a page that the fork has deleted stays deleted.
  for (const { path, cause } of conflictsIn(folder)) {
    const isDeletedPage = cause === CAUSES.DU && path.startsWith("docs/");
    if (isDeletedPage) git(folder, ["--literal-pathspecs", "rm", "--quiet", "--", path]);
  }
  return {
    changed: differing("--cached", "HEAD"),
    changedByFork: differing(before, "HEAD"),
    conflicts: conflictsIn(folder),
  };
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
