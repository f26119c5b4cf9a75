// A session's entries. The current branch runs straight down, and any other is folded where it left.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Part, ReadableEntry, ReadableSession } from "../../../../base/sessions/shapes.ts";
import { Call, FromAgent, FromPerson } from "../chat/messages.ts";
import { Badge, h, useState } from "../lib/index.ts";

const START_LENGTH = 200;

interface Shape {
  /** The entries on the current branch. */
  current: Set<string | null>;
  children: Map<string | null, ReadableEntry[]>;
}

export function Tree({ session }: { session: ReadableSession }) {
  const shape = useMemo(() => shapeOf(session), [session]);
  return h(Branch, { shape });
}

function shapeOf({ entries, leaf_id }: ReadableSession): Shape {
  const shape: Shape = { current: new Set([null, leaf_id]), children: new Map() };
  const { current, children } = shape;
  // A parent comes before its children, so going backwards finds the branches with nothing in them.
  for (const entry of entries.toReversed()) {
    if (current.has(entry.id)) current.add(entry.parent_id);
    if (entry.parts.length === 0 && !entry.label && !children.has(entry.id)) continue;
    children.set(entry.parent_id, [entry, ...(children.get(entry.parent_id) ?? [])]);
  }
  return shape;
}

/** With no `first`, it starts at the root. */
function Branch({ shape, first }: { shape: Shape; first?: ReadableEntry }) {
  const { current, children } = shape;
  const nodes: ComponentChildren[] = [];
  let entry = first;
  do {
    nodes.push(entry?.parts.map(drawn), entry?.label && h(Badge, { tone: "warm" }, entry.label));
    const from = entry?.id ?? null;
    const next = children.get(from) ?? [];
    entry = current.has(from) ? next.find(({ id }) => current.has(id)) : next.at(-1);
    const others = next.filter((each) => each !== entry);
    nodes.push(others.map((other) => h(OtherBranch, { shape, first: other })));
  } while (entry);
  return h("div", { class: "messages" }, nodes);
}

function OtherBranch({ shape, first }: { shape: Shape; first: ReadableEntry }) {
  const [part] = first.parts;
  const start = part?.kind === "call" ? part.tool : part?.text;
  return h(Folded, {
    kind: "branch",
    title: "Another branch",
    start,
    content: () => h(Branch, { shape, first }),
  });
}

interface FoldedProps {
  kind: "branch" | "call";
  title: string;
  start?: string;
  /** Called once it has been opened. */
  content(): ComponentChildren;
}

function Folded({ kind, title, start = "", content }: FoldedProps) {
  const [wasOpened, setOpened] = useState(false);
  const summary = h(
    "summary",
    null,
    h("strong", null, title),
    h("span", null, start.slice(0, START_LENGTH)),
  );
  return h(
    "details",
    { class: kind, onToggle: () => setOpened(true) },
    summary,
    wasOpened && content(),
  );
}

function foldedText({ title, text }: { title: string; text: string }) {
  return h(Folded, {
    kind: "call",
    title,
    start: text,
    content: () => h("pre", { tabIndex: 0 }, text),
  });
}

function drawn(part: Part): ComponentChildren {
  switch (part.kind) {
    case "said":
      return [
        part.from && h("p", { class: "muted writer" }, part.from),
        part.attached.map((each) => h("div", { class: "attached" }, foldedText(each))),
        part.text && h(FromPerson, { text: part.text }),
      ];
    case "reply":
      return h(FromAgent, { text: part.text });
    case "call":
      return h(Call, part);
    case "note":
      return foldedText(part);
    case "problem":
      return h("p", { class: "problem" }, part.text);
  }
}
