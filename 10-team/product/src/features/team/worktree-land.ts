// Merges a teammate's commit into the user's branch. The user's checkout is only ever
// fast-forwarded, which git refuses if it would touch their changes.

import { join } from "node:path";
import type { Reach } from "../../core/reach.ts";
import { type Git, headOf } from "./git.ts";

/** Returns false, and changes nothing, if the commit conflicts with `base`. */
export async function land(
  main: Git,
  reach: Reach,
  { base, commit, message }: { base: string; commit: string; message: string },
): Promise<boolean> {
  if (await main.isAncestor(commit, headOf(base))) return true;
  if ((await main.currentBranch()) !== base) {
    throw new Error(
      `Not merged: ${main.folder} is no longer on ${base}. Ask the user to switch back.`,
    );
  }
  // merge-tree touches no checkout, so a conflict never reaches the user's files.
  const head = await main.run("rev-parse", "HEAD");
  const merged = await main.attempt("merge-tree", "--write-tree", "--no-messages", head, commit);
  if (merged.code === 1) return false;
  if (merged.code !== 0)
    throw new Error(`Not merged. This needs git 2.38 or later. ${merged.error}`);

  // If the workspace is inside the project, a teammate can edit its worktree's copy of private files.
  const isHidden = reach.hiding();
  const changes = await main.paths("diff", "--name-only", "--no-renames", head, merged.out);
  const hidden = changes.find((path) => isHidden(join(main.folder, path)));
  if (hidden) {
    throw new Error(
      `Not merged: ${hidden} is private to the owner. Send the task back, to have that change undone.`,
    );
  }

  // Git would stop half way, with some of the user's files changed.
  const [closed] = await main.closed(changes.map((path) => join(main.folder, path)));
  if (closed) {
    throw new Error(
      `Not merged: the sandbox does not let git change ${closed}. Ask the user to run \`git merge ${commit}\`, and then complete the task again.`,
    );
  }

  const result = await main.run("commit-tree", merged.out, "-p", head, "-p", commit, "-m", message);
  const safely = ["--ff-only", "--no-autostash", "--no-overwrite-ignore"];
  const { code, error } = await main.attempt("merge", ...safely, result);
  if (code === 0) return true;
  throw new Error(
    `Not merged, as the user's own changes are in the way. Tell them, and leave those alone.\n${error}`,
  );
}
