// The dream: consolidation (L2) folds observations into memories, and distillation (L3) promotes the
// stable ones to axioms. Each step is one atomic write, made after its call to the model has worked.

import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { excerpt } from "../../lib/text.ts";
import { oneLine } from "./bullet.ts";
import { basisOf, idOf, isObservation, type Memory } from "./learned.ts";
import { age, apply, type Change, isStable, operation } from "./operations.ts";
import type { Scope } from "./scope.ts";
import type { MemoryStore } from "./store.ts";
import type { ListModel } from "./think.ts";

const BATCH = 50;
const MOST_AXIOMS = 20;
const OPERATIONS = [
  '{"op": "same", "id": "…", "as": "…", "text": "better words for both, only if needed"}',
  '{"op": "conflict", "id": "…", "with": "…"}',
  '{"op": "discard", "id": "an observation that is not worth keeping"}',
].join(" or\n");

interface Ageing {
  today: string;
  /** The day on which memories last aged. */
  agedOn: string;
  setAged(): void;
}

export async function dream(
  scope: Scope,
  { scopes, learned }: MemoryStore,
  model: ListModel,
  { today, agedOn, setAged }: Ageing,
): Promise<Change[]> {
  const { memories, axioms } = learned;
  const changes: Change[] = [];

  async function change(edit: (all: Memory[]) => ReturnType<typeof age>): Promise<void> {
    await memories.change(scope, (all) => {
      const result = edit(all);
      keepInTrash(result.changes);
      changes.push(...result.changes);
      return result.memories;
    });
  }

  function keepInTrash(made: Change[]): void {
    const lost = made.filter(({ kind }) => kind !== "new" && kind !== "confirmed");
    if (lost.length === 0) return;
    const about = `${today}, ${scope.agent}, ${scope.who}`;
    const lines = lost.map(({ kind, text }) => `- ${text} (${kind}, ${about})\n`);
    mkdirSync(scopes.trash, { recursive: true, mode: 0o700 });
    appendFileSync(join(scopes.trash, "dreams.md"), lines.join(""), { mode: 0o600 });
  }

  async function consolidate(observations: Memory[]): Promise<void> {
    const alike = (each: Memory) => !isObservation(each) && each.origin === observations[0]?.origin;
    const known = memories.read(scope).filter(alike);
    const operations = await model.ask({
      stage: "consolidation",
      format: OPERATIONS,
      input: { memories: known.map(forModel), observations: observations.map(forModel) },
      item: operation,
      practice: () => [],
    });
    const ids = new Set([...known, ...observations].map(({ id }) => id));
    await change((all) => apply(all, ids, operations));
  }

  /** Makes axioms only from a person's own words, and never in a group's scope. */
  async function distil(): Promise<void> {
    const old = axioms.read(scope);
    const covered = new Set(old.flatMap(({ from }) => from));
    const candidates = memories
      .read(scope)
      .filter((each) => each.origin === "said" && isStable(each))
      .filter(({ id, distilled }) => !distilled && !covered.has(id));
    if (scope.shared || candidates.length === 0 || old.length >= MOST_AXIOMS) return;

    const proposed = await model.ask({
      stage: "distillation",
      format: '{"text": "…", "from": ["the ids of the memories that it rests on"]}',
      input: { axioms: old.map(({ text }) => text), memories: candidates.map(forModel) },
      item: z.object({ text: z.string(), from: z.array(z.string()) }),
      practice: () => candidates.map(({ id, text }) => ({ text, from: [id] })),
    });
    // Leave out memories that were forgotten during the call to the model.
    const left = new Set(memories.read(scope).map(({ id }) => id));
    const ids = new Set(candidates.map(({ id }) => id)).intersection(left);
    const added = proposed
      .filter(({ text, from }) => text.trim() && from.length > 0 && from.every((id) => ids.has(id)))
      .slice(0, MOST_AXIOMS - old.length)
      .map(({ text: whole, from }) => {
        const text = oneLine(excerpt(whole, 300));
        return { id: idOf(text, ...from), text, from, basis: basisOf(from, candidates) };
      });
    await axioms.change(scope, (all) => [...all, ...added]);
    changes.push(...added.map(({ text }): Change => ({ kind: "axiom", text })));

    // Mark the memories as used, so that an axiom which a person deletes does not come back.
    const used = new Set(added.flatMap(({ from }) => from));
    await memories.change(scope, (all) =>
      all.map((each) => (used.has(each.id) ? { ...each, distilled: true } : each)),
    );
  }

  const waiting = memories.read(scope).filter(isObservation);
  // Each origin separately, so that text from a page is never merged into what the person said.
  for (const group of Map.groupBy(waiting, ({ origin }) => origin).values()) {
    for (let at = 0; at < group.length; at += BATCH) await consolidate(group.slice(at, at + BATCH));
  }
  // Memories age at most once a day, and only on days with new observations.
  if (waiting.length > 0 && agedOn < today) {
    setAged();
    await change((all) => age(all, agedOn));
  }
  for (const text of await learned.dropStaleAxioms(scope))
    changes.push({ kind: "dropped axiom", text });
  await learned.addMissingBases(scope);
  await distil();
  return changes;
}

function forModel({ id, text, by, last }: Memory) {
  return { id, text, by, last };
}
