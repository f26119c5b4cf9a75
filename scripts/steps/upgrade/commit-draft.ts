// Stores a draft in the fork's repository, where git can compare and merge it.

import { join } from "node:path";
import { temporaryFolder } from "../files.ts";
import { git, gitFolder, gitValue } from "../git.ts";

/** Git wants a name for each commit, and the user may have set none. */
const AUTHOR = { GIT_AUTHOR_NAME: "upgrade", GIT_AUTHOR_EMAIL: "" };
const COMMITTER = { GIT_COMMITTER_NAME: "upgrade", GIT_COMMITTER_EMAIL: "" };

/** The commit is on no branch. It holds the repository as it is, with the draft in the fork's place. */
export function commitDraft(
  folder: string,
  draft: string,
  message: string,
  parent?: string,
): string {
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
  const parents = parent ? ["-p", parent] : [];
  return inFork("commit-tree", "--no-gpg-sign", "-m", message, ...parents, tree);
}
