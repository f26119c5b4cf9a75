// Tells the person what was put back, and what was not.

import { relative, sep } from "node:path";
import type { Sender } from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { NAME } from "../../lib/name.ts";
import { isInside } from "../../lib/real-path.ts";
import { count, revealed } from "../../lib/text.ts";
import type { Request } from "./history.ts";
import type { TurnRow } from "./journal.ts";
import type { Move, Obstacle } from "./plan.ts";

const HEADINGS: Record<Obstacle, string> = {
  changed: "Left alone, as changed since",
  overlap: "Left alone, as other work was changing files at the same time",
  background: "Left alone, as changed either by a background command or by someone else",
  crash: `Left alone, as changed after ${NAME} stopped`,
  moved: "Left alone, as moved in from a place that undo does not cover",
  unsaved: "Not covered, as undo keeps no copy of these",
  secret: `Not put back, as it held a secret that ${NAME} no longer knows`,
  failed: "Could not be put back",
};
const FORCIBLE: (Obstacle | undefined)[] = ["changed", "overlap", "background", "crash", "moved"];

/** How much to show. In a chat app, it is about one message. */
export function displayLimits({ platform }: Sender) {
  return isOwnerOnly(platform)
    ? { names: 200, output_lines: 1000, output_bytes: 64 * 1024 }
    : { names: 25, output_lines: 80, output_bytes: 2500 };
}

function nameOf(path: string, folder: string): string {
  const name = isInside(folder, path) ? relative(folder, path) : path;
  return revealed(name).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** Describes the turn, in words that follow "the changes". */
export function madeAfter({ title, time }: TurnRow, { showTime }: Request): string {
  const when = showTime(time);
  return title ? `made after "${title}" (${when})` : `made at ${when}`;
}

/** Drops each folder that has an entry of its own in the list. */
export function withoutParents(moves: Move[]): Move[] {
  const parents = new Set(moves.map(({ path }) => path.slice(0, path.lastIndexOf(sep))));
  return moves.filter((move) => !(isFolder(move) && parents.has(move.path)));
}

export function labelOf(move: Move, folder: string): string {
  return nameOf(move.path, folder) + (isFolder(move) ? sep : "");
}

function isFolder({ current, target }: Move): boolean {
  const types = [current, target].flatMap((version) => version?.type ?? []);
  return types.length > 0 && types.every((type) => type === "folder");
}

export function listed(lines: string[], most: number): string[] {
  const rest = lines.length > most ? [`and ${count(lines.length - most, "more file")}`] : [];
  return [...lines.slice(0, most), ...rest].map((line) => `  ${line}`);
}

export function doneLines(moves: Move[], folder: string, most: number): string[] {
  const lines = withoutParents(moves)
    .filter(({ obstacle }) => !obstacle)
    .map((move) => {
      const note = move.partly ? " (only back to a change that someone else made in the turn)" : "";
      return `${move.target ? "restored" : "removed "} ${labelOf(move, folder)}${note}`;
    });
  return listed(lines, most);
}

export function leftLines(moves: Move[], folder: string, most: number): string[] {
  const groups = Map.groupBy(withoutParents(moves), ({ obstacle }) => obstacle);
  return Object.entries(HEADINGS).flatMap(([obstacle, heading]) => {
    const lines = groups.get(obstacle as Obstacle)?.map((move) => {
      const isGits = move.path.endsWith(`${sep}.git`);
      const remark = isGits ? "commits and branches stay as they are" : move.cause;
      return labelOf(move, folder) + (remark ? ` (${remark})` : "");
    });
    return lines ? [`${heading}:`, ...listed(lines, most)] : [];
  });
}

export function canForce(moves: Move[]): boolean {
  return withoutParents(moves).some((move) => move.partly || FORCIBLE.includes(move.obstacle));
}

/** Lines on the changes that may not have been recorded. */
export function gapLines(gap: string | null, unwatched: string[]): string[] {
  const names = unwatched.slice(0, 5).map((name) => revealed(name) + sep);
  const folders = names.join(", ") + (unwatched.length > names.length ? " and others" : "");
  return [
    ...(gap ? [`Changes by its commands are not covered: ${gap}.`] : []),
    ...(folders ? [`Changes by commands inside ${folders} are not covered.`] : []),
  ];
}
