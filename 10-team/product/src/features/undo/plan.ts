// Decides, for each path that some steps changed, whether to put it back and to what.
import type { Sql } from "./database.ts";
import { byPath, type Doubt, hasContent, type Step } from "./journal.ts";
import { inspect, NON_UTF8_NAME, same, type Version } from "./versions.ts";

/** Why a path is left as it is. */
export type Obstacle = Doubt | "changed" | "unsaved" | "secret" | "failed";

export interface Move {
  path: string;
  current: Version;
  target: Version;
  obstacle?: Obstacle;
  /** For a move that failed, the system's reason. */
  cause?: string;
  /** Someone else changed the path between two steps, so it goes back only to their version. */
  partly?: boolean;
}

/** With `force`, a path is put back whoever has changed it since. Sorted so that folders come first. */
export function planFor(sql: Sql, steps: Step[], maxBytes: number, force = false): Move[] {
  const moves: Move[] = [];
  for (const [path, all] of byPath(steps)) {
    const chain = force ? all : lastChain(all);
    const [target, last] = [chain[0]?.before ?? null, chain.at(-1)];
    const isUnsaved = target?.type === "unsaved" || last?.after?.type === "unsaved";
    if (!last || (same(target, last.after) && chain.length === all.length)) continue;
    const current = inspect(path, maxBytes).version;
    if (same(current, target) && !isUnsaved) continue;

    const move: Move = { path, current, target, partly: chain.length < all.length };
    // A step is recorded before it happens, so the last one may never have happened.
    const isUntouched = same(current, last.after) || same(current, last.before);
    const isLost = target?.type === "file" && !hasContent(sql, target.hash);
    // Once the user has removed a file that was too large to keep, the old one can come back.
    const isInTheWay = current !== null && (isUnsaved || current.type === "unsaved");
    if (isLost || isInTheWay || same(last.after, NON_UTF8_NAME) || target?.type === "unsaved")
      move.obstacle = "unsaved";
    else if (same(current, target)) continue;
    else if (!force) move.obstacle = isUntouched ? doubtIn(chain) : "changed";
    moves.push(move);
  }
  return moves.sort((first, second) => (first.path < second.path ? -1 : 1));
}

/** The latest steps that follow on from each other, with no change by anyone else in between. */
function lastChain(steps: Step[]): Step[] {
  const start = steps.findLastIndex((step, index) => {
    const previous = steps[index - 1];
    return previous && !same(previous.after, step.before) && !same(previous.before, step.before);
  });
  return steps.slice(Math.max(start, 0));
}

function doubtIn(steps: Step[]): Doubt | undefined {
  return steps.find(({ doubt }) => doubt)?.doubt ?? undefined;
}
