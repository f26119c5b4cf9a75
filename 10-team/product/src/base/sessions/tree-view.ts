// Draws a session as a tree of numbered questions and answers, without the tool calls.

import type { Entry } from "../../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { Session } from "../../../../src/core/session.ts";
import { typedIn } from "../../core/message-text.ts";
import { childrenIn, labelsIn } from "../../core/session-tree.ts";
import { count, excerpt } from "../../lib/text.ts";

/** A place that the conversation can return to. Its number never changes, as the log only grows. */
export interface Point {
  number: number;
  entry: Extract<Entry, { type: "message" }>;
  text: string;
}

const DEEPEST_INDENT = 30;

export function pointsIn({ log }: Session): Point[] {
  const points: Point[] = [];
  for (const entry of log.entries) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    // A tool call is not a point: returning to it would leave it without its result.
    if (message.role === "assistant" && callsIn(message).length > 0) continue;
    const picture = message.content[0]?.type === "image" ? "(an image)" : "";
    const typed = message.role === "user" && (message.command ?? typedIn(message));
    const text = typed || textOf(message) || picture;
    if (text.trim()) points.push({ number: points.length + 1, entry, text });
  }
  return points;
}

/** Finds a point by its number, its label or its entry's id. */
export function findPoint(session: Session, wanted: string): Point {
  const labels = labelsIn(session.log.entries);
  const name = wanted.toLowerCase();
  const found = pointsIn(session).find(({ number, entry: { id } }) =>
    [`${number}`, id, labels.get(id)?.toLowerCase()].includes(name),
  );
  if (!found)
    throw new Error(`There is no message "${excerpt(wanted, 40)}". /tree shows their numbers.`);
  return found;
}

export function drawTree(session: Session, mostRows: number): string {
  const points = pointsIn(session);
  if (points.length === 0) return "Nothing has been said yet.";
  const byId = new Map(points.map((point) => [point.entry.id, point]));
  const here = session.branch().findLast(({ id }) => byId.has(id));
  const labels = labelsIn(session.log.entries);

  const rows = walk(childrenIn(betweenPoints(session.log.entries, byId))).map(({ entry, lead }) => {
    const point = byId.get(entry.id);
    const speaker = point?.entry.message.role === "user" ? "you" : session.agent.id;
    const label = labels.get(entry.id) ? `[${labels.get(entry.id)}] ` : "";
    const line = `${lead}${point?.number} ${label}${speaker}: ${excerpt(point?.text ?? "", 48)}`;
    return entry.id === here?.id ? `${line}  ← here` : line;
  });
  const hidden = rows.length - mostRows;
  const notice = hidden > 0 ? [`(${count(hidden, "earlier row")}: /tree all)`] : [];
  return [...notice, ...rows.slice(Math.max(0, hidden))].join("\n");
}

/** Only the points, each with the nearest point above it for its parent. */
function betweenPoints(entries: Entry[], points: Map<string, Point>): Entry[] {
  const nearest = new Map<string | null, string | null>();
  return entries.flatMap((entry) => {
    const parentId = nearest.get(entry.parentId) ?? null;
    nearest.set(entry.id, points.has(entry.id) ? entry.id : parentId);
    return points.has(entry.id) ? { ...entry, parentId } : [];
  });
}

/** Depth first, indenting only where the tree branches. A long chat is too deep for recursion. */
function walk(children: Map<string | null, Entry[]>) {
  const below = (id: string | null, indent: string) => {
    const all = children.get(id) ?? [];
    return all.toReversed().map((entry, fromLast) => {
      if (all.length === 1) return { entry, lead: indent, indent };
      const [mark, under] = fromLast === 0 ? ["└─ ", "   "] : ["├─ ", "│  "];
      return { entry, lead: indent + mark, indent: (indent + under).slice(-DEEPEST_INDENT) };
    });
  };
  const rows = [];
  const stack = below(null, "");
  for (let row = stack.pop(); row; row = stack.pop()) {
    rows.push(row);
    stack.push(...below(row.entry.id, row.indent));
  }
  return rows;
}
