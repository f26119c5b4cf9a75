// Finds the commit of the course that an upgrade starts from.

import { ORIGIN_FILE } from "../eject/origin.ts";
import { StepsError } from "../errors.ts";
import { findCommit, gitValue, tryGit } from "../git.ts";

export const shortId = (commit: string) => commit.slice(0, 10);

/** `recorded` is the commit in the fork's record, and `given` is the value of --from. */
export function findStart(root: string, recorded: string | null, given: string | undefined) {
  const known = recorded ? findCommit(root, recorded) : undefined;
  if (known && isAncestor(root, known, "HEAD")) {
    // Starting anywhere else would skip some of the course's changes, or apply them twice.
    if (given === undefined || findCommit(root, given) === known) return known;
    throw new StepsError(`The fork records its commit, ${shortId(known)}. Leave out --from.`);
  }
  if (known && isAncestor(root, "HEAD", known)) {
    throw new StepsError(
      `The fork is at ${shortId(known)}, which is newer than this course. Update the course with git, and retry.`,
    );
  }

  const wanted = given ?? recorded;
  if (wanted === null) {
    throw new StepsError(
      `The fork has no commit in ${ORIGIN_FILE}. Give the one that it was ejected from, as --from <commit>.
\`git log --first-parent -1 --before=<the date>\` in the course shows the last one before a date.`,
    );
  }
  const start = findCommit(root, wanted);
  if (start && isAncestor(root, start, "HEAD")) return start;
  throw new StepsError(whyUnusable(root, wanted, start !== undefined));
}

function whyUnusable(root: string, wanted: string, exists: boolean): string {
  if (gitValue(root, ["rev-parse", "--is-shallow-repository"]) === "true") {
    return `This shallow clone of the course does not reach ${wanted}. Run \`git fetch --unshallow\` here, and retry.`;
  }
  const otherwise =
    "give the last commit that it shares with this course, as --from <commit>. What came after that is kept as your own.";
  return exists
    ? `${wanted} is on another branch of the course. Merge that branch, or ${otherwise}`
    : `The course has no commit ${wanted}. Run \`git pull\` here. If the fork came from another copy, ${otherwise}`;
}

function isAncestor(root: string, older: string, newer: string): boolean {
  return tryGit(root, ["merge-base", "--is-ancestor", older, newer]).status === 0;
}
