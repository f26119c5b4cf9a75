// Applies a dream's operations. The model says only which memories mean the same, or contradict each
// other. Every count, date and deletion is computed here.

import * as z from "zod";
import { excerpt } from "../../lib/text.ts";
import { gist } from "./bullet.ts";
import { idOf, isObservation, type Memory } from "./learned.ts";

/** How many dreams a memory that came up once outlasts. Each confirmation doubles that. */
const LIFETIME_DREAMS = 10;
const STABLE_AFTER_DAYS = 4;
const MOST_MEMORIES = 200;

export const operation = z.discriminatedUnion("op", [
  z.object({ op: z.literal("same"), id: z.string(), as: z.string(), text: z.string().nullish() }),
  z.object({ op: z.literal("conflict"), id: z.string(), with: z.string() }),
  z.object({ op: z.literal("discard"), id: z.string() }),
]);
export type Operation = z.infer<typeof operation>;

export interface Change {
  kind: "new" | "confirmed" | "replaced" | "discarded" | "faded" | "axiom" | "dropped axiom";
  text: string;
}

export const isStable = ({ confirmed }: Memory) => confirmed >= STABLE_AFTER_DAYS;

function dreamsLeft({ confirmed, missed, important }: Memory): number {
  return LIFETIME_DREAMS * (important ? 4 : 1) * 2 ** (confirmed - 1) - missed;
}

/** `shown` are the ids that the model saw. An operation on any other is ignored. */
export function apply(all: Memory[], shown: Set<string>, operations: Operation[]) {
  const open = new Map(all.filter(({ id }) => shown.has(id)).map((each) => [each.id, each]));
  const mergedInto = new Map<string, string>();
  const groups = new Map([...open].map(([id, each]) => [id, [each]]));
  const wording = new Map<string, string>();
  const changes: Change[] = [];
  const rootOf = (id: string): string =>
    mergedInto.has(id) ? rootOf(mergedInto.get(id) ?? "") : id;

  function merge(id: string, as: string, text?: string | null): void {
    const [from, into] = [groups.get(rootOf(id)), groups.get(rootOf(as))];
    if (!from || !into) return;
    if (text?.trim()) wording.set(rootOf(as), excerpt(text, 300));
    if (from === into) return;
    into.push(...from);
    groups.delete(rootOf(id));
    mergedInto.set(rootOf(id), rootOf(as));
  }

  const byGist = new Map<string, string>();
  for (const { id, text } of open.values()) {
    merge(id, byGist.get(gist(text)) ?? id);
    byGist.set(gist(text), id);
  }
  for (const each of operations) if (each.op === "same") merge(each.id, each.as, each.text);

  function drop(id: string, kind: Change["kind"]): void {
    changes.push({ kind, text: groups.get(id)?.[0]?.text ?? "" });
    groups.delete(id);
  }
  // In a conflict the more recent memory wins, however often the older was confirmed.
  const order = new Map(all.map(({ id }, index) => [id, `${index}`.padStart(9, "0")]));
  const recency = ({ id, last }: Memory) => last + order.get(id);
  const latestIn = (id: string) => groups.get(id)?.map(recency).sort().at(-1);
  for (const each of operations) {
    const id = rootOf(each.id);
    if (each.op === "discard" && groups.get(id)?.every(isObservation)) drop(id, "discarded");
    if (each.op !== "conflict") continue;
    const other = rootOf(each.with);
    const [mine, theirs] = [latestIn(id), latestIn(other)];
    if (mine && theirs && id !== other) drop(mine < theirs ? id : other, "replaced");
  }

  const kept = [...groups].flatMap(([id, group]) => combine(group, wording.get(id), changes) ?? []);
  return { memories: [...all.filter(({ id }) => !shown.has(id)), ...kept], changes };
}

/** An observation that no operation mentions becomes a memory of its own, so none is lost. */
function combine(
  group: Memory[],
  wording: string | undefined,
  changes: Change[],
): Memory | undefined {
  const [base] = group.toSorted((first, second) => second.confirmed - first.confirmed);
  if (!base || (group.length === 1 && !isObservation(base))) return base;

  // `confirmed` counts days, not mentions. Only a memory's first and last days are stored, so any day
  // between them is assumed to be counted.
  const isNew = (day: string) => isObservation(base) || day < base.first || day > base.last;
  const days = new Set(group.map(({ last }) => last).filter(isNew));
  const dates = group.flatMap(({ first, last }) => [first, last]).sort();
  const text = wording ?? base.text;
  const isReworded = gist(text) !== gist(base.text);
  changes.push({ kind: isObservation(base) ? "new" : "confirmed", text });
  return {
    ...base,
    text,
    // A new id makes any axiom that came from the old text stale.
    ...(isReworded && { id: idOf(base.id, text), distilled: undefined }),
    first: dates[0] ?? base.first,
    last: dates.at(-1) ?? base.last,
    confirmed: base.confirmed + days.size,
    missed: 0,
    important: group.some(({ important }) => important) || undefined,
    practice: group.every(({ practice }) => practice) || undefined,
  };
}

/** Ages each memory that has not come up since the last dream, and drops those that have expired. */
export function age(all: Memory[], lastDream: string) {
  const older = all.map((each) =>
    isObservation(each) || each.last >= lastDream ? each : { ...each, missed: each.missed + 1 },
  );
  const byStrength = (a: Memory, b: Memory) =>
    dreamsLeft(b) - dreamsLeft(a) || b.last.localeCompare(a.last);
  const strongest = older
    .filter((each) => !isObservation(each) && dreamsLeft(each) > 0)
    .sort(byStrength);
  const kept = new Set([...older.filter(isObservation), ...strongest.slice(0, MOST_MEMORIES)]);
  const faded = older.filter((each) => !kept.has(each));
  return {
    memories: older.filter((each) => kept.has(each)),
    changes: faded.map(({ text }): Change => ({ kind: "faded", text })),
  };
}
