// What /diff does: shows the changes that /undo would reverse.
import { firstPart } from "../../lib/clip.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { History, Request } from "./history.ts";
import { contentOf } from "./journal.ts";
import type { Move } from "./plan.ts";
import {
  displayLimits,
  gapLines,
  labelOf,
  leftLines,
  listed,
  madeAfter,
  withoutParents,
} from "./report.ts";
import type { Store } from "./store.ts";
import { inspect } from "./versions.ts";

const NOTHING = Buffer.alloc(0);

/** `typed` names a file or a folder to show alone, even if /undo would leave it. */
export async function preview(store: Store, history: History, request: Request, typed: string) {
  const { session, caller, secrets } = request;
  const { turn, moves: all, unwatched } = await history.latest(request);
  if (!turn) return ["There is no change to show.", ...gapLines(null, unwatched)].join("\n");
  const [folder, room] = [realPath(session.cwd), displayLimits(caller.sender)];
  const wanted = resolvePath(folder, typed);
  const moves = all.filter(({ path }) => !typed || isInside(wanted, path));
  const changes = `changes ${madeAfter(turn, request)}`;
  if (typed && moves.length === 0) throw new Error(`${typed} is not among the ${changes}.`);

  const shown = withoutParents(moves).filter(({ obstacle }) =>
    typed ? obstacle !== "unsaved" : !obstacle,
  );
  const names = shown.map((move) => `${verbFor(move)} ${labelOf(move, folder)}`);
  const summary = [
    shown.length > 0 ? `The ${changes}:` : `/undo would put back none of the ${changes}.`,
    ...listed(names, room.names),
    ...leftLines(moves, folder, room.names),
    ...gapLines(turn.gap, unwatched),
  ].join("\n");
  // Others in a group may have no right to the files, so a file's text is shown only when it is named.
  if (caller.sender.group && !typed) return `${summary}\n/diff <file> shows one to this group.`;

  const { diffLines } = await import("./diff.ts");
  let body = "";
  for (const move of shown) {
    if (body.length > room.output_bytes) break;
    const { path, target } = move;
    const old = target?.type === "file" && store.transact((sql) => contentOf(sql, target.hash));
    const present = inspect(path, store.settings.file_bytes).bytes;
    const lines = diffLines(move, old || NOTHING, present ?? NOTHING, secrets);
    if (lines.length > 0) body += `\n=== ${labelOf(move, folder)}\n${lines.join("\n")}\n`;
  }
  const part = firstPart(body, room);
  const cut = shown.length > 1 ? "[Cut here. /diff <file> shows one file.]" : "[Cut here.]";
  return `${summary}\n${part}${part.length < body.length ? cut : ""}`.trimEnd();
}

function verbFor({ target, current }: Move): string {
  if (!target) return "created";
  return current ? "changed" : "deleted";
}
