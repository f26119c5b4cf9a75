// Reads a Pi session, of version 1, 2 or 3, and keeps the shape of its tree.

import { basename } from "node:path";
import * as z from "zod";
import type { Entry, EntryData } from "../../../../src/core/entries.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt, printable } from "../../lib/text.ts";
import { messageFromPi } from "./pi-messages.ts";
import { type Converted, isoTime, type Line, type Losses } from "./source.ts";

const NEWEST = 3;
const NO_COUNTERPART = new Map([
  ["model_change", "choices of model"],
  ["thinking_level_change", "choices of thinking level"],
  ["custom", "extensions' own records"],
  ["usage", "records of extra usage"],
]);

const oneLine = z.string().transform((text) => excerpt(printable(text), 200));

interface Node extends Line {
  id: string;
  parent?: Node;
  /** The Brine entry that this line became. */
  entry?: Entry;
  /** The id of that entry or, if the line was left out, of its nearest kept ancestor. */
  nearestKeptId?: string | null;
}

export function isPi(lines: Line[]): boolean {
  return lines.some(({ value }) => value.type === "session" || value.type === "message");
}

export async function fromPi(file: string, lines: Line[], losses: Losses): Promise<Converted> {
  const header = lines.find(({ value }) => value.type === "session")?.value ?? {};
  if (Number(header.version) > NEWEST) {
    throw new Error(`It is in Pi's format ${header.version}, and ${NAME} reads 1 to ${NEWEST}.`);
  }
  if (header.parentSession) losses.leftOut("links from a fork to its first session");
  const nodes = treeOf(lines, losses);
  const edits = editsAbove([...nodes.values()].at(-1));

  async function dataOf(node: Node): Promise<EntryData | undefined> {
    const { value } = node;
    const keptId = (id: unknown) => nodes.get(String(id))?.nearestKeptId ?? null;
    switch (value.type) {
      case "message":
      case "custom_message": {
        const edit = edits.get(node.id)?.value.replacement;
        if (edit === null) return void losses.leftOut("messages that a context edit hides");
        if (edit) losses.leftOut("first versions of messages that a context edit changes");
        const given = value.type === "message" ? value.message : { ...value, role: "custom" };
        const message = await messageFromPi({ ...Object(given), ...Object(edit) }, losses);
        return message && { type: "message", message };
      }
      case "compaction": {
        // Version 1 has no ids, and counts lines from the header.
        const first = value.firstKeptEntryId ?? idAt(Number(value.firstKeptEntryIndex) + 1);
        return {
          type: "compaction",
          summary: z.string().parse(value.summary),
          firstKeptEntryId: firstKept(node, first),
          tokensBefore: z.number().catch(0).parse(value.tokensBefore),
        };
      }
      case "branch_summary": {
        const summary = z.string().parse(value.summary);
        return { type: "branch_summary", fromId: keptId(value.fromId), summary };
      }
      case "session_info":
        return { type: "session_info", name: oneLine.parse(value.name ?? "") };
      case "label": {
        const targetId = keptId(value.targetId);
        if (!targetId) return void losses.leftOut("labels on nothing that was kept");
        return { type: "label", targetId, label: oneLine.parse(value.label ?? "") || undefined };
      }
      case "context_edit":
        if (edits.get(String(value.targetId)) === node) return undefined;
        return void losses.leftOut("context edits that are not in force");
      default: {
        const type = String(value.type);
        return void losses.leftOut(NO_COUNTERPART.get(type) ?? `"${excerpt(type, 40)}" entries`);
      }
    }
  }

  const entries: Entry[] = [];
  let leafId: string | null = null;
  let timestamp = isoTime(header.timestamp) ?? new Date(0).toISOString();
  for (const node of nodes.values()) {
    const parentId = node.parent?.nearestKeptId ?? null;
    timestamp = isoTime(node.value.timestamp) ?? timestamp;
    const place = { id: node.id, parentId, timestamp };
    const data = await dataOf(node).catch(() => losses.damaged(node.number));
    if (data) node.entry = { ...data, ...place };
    if (node.entry) entries.push(node.entry);
    // The line is left out, but it still shows that the conversation moved to another branch.
    else if (parentId !== leafId) entries.push({ type: "branch", fromId: leafId, ...place });
    node.nearestKeptId = node.entry?.id ?? parentId;
    leafId = node.nearestKeptId;
  }
  const cwd = z.string().catch("").parse(header.cwd);
  const key = `pi:${header.id ?? basename(file, ".jsonl").split("_").at(-1)}`;
  return { key, timestamp: isoTime(header.timestamp), cwd, entries };
}

/** A line's parent is the previous line in version 1, and also if its real parent is damaged. */
function treeOf(lines: Line[], losses: Losses): Map<string, Node> {
  const nodes = new Map<string, Node>();
  let last: Node | undefined;
  for (const { number, value } of lines) {
    if (value.type === "session") continue;
    const id = typeof value.id === "string" && value.id ? value.id : idAt(number);
    if (typeof value.type !== "string" || nodes.has(id)) {
      losses.damaged(number);
      continue;
    }
    const parent = value.parentId === null ? undefined : (nodes.get(`${value.parentId}`) ?? last);
    last = { number, value, id, parent };
    nodes.set(id, last);
  }
  return nodes;
}

function idAt(line: number): string {
  return String(line).padStart(8, "0");
}

/** The context edits that are in force at the leaf, by the ids of their targets. */
function editsAbove(leaf: Node | undefined): Map<string, Node> {
  const edits = new Map<string, Node>();
  for (let node = leaf; node; node = node.parent) {
    const target = String(node.value.targetId);
    if (node.value.type === "context_edit" && !edits.has(target)) edits.set(target, node);
  }
  return edits;
}

/** If the entry that Pi names was left out, returns the next kept one towards the summary. */
function firstKept(compaction: Node, wanted: unknown): string {
  let first = compaction.id;
  for (let node: Node | undefined = compaction; node; node = node.parent) {
    first = node.entry?.id ?? first;
    if (node.id === wanted) return first;
  }
  return compaction.id;
}
