// The facts of a file, with what Brine knows about those that it has learned.
import { join } from "node:path";
import { Refusal } from "../../../http/routes.ts";
import { describeError } from "../../../lib/errors.ts";
import type { Fact } from "../shapes.ts";
import type { MemoryStore } from "../store.ts";
import type { Place } from "./places.ts";
import { contextOf, type FactInFile, factsIn } from "./text.ts";

export type ReadFacts = ReturnType<typeof factReader>;

export function factReader(root: string, { files, learned }: MemoryStore) {
  /** Returns a function that gives a fact's details. */
  function detailsIn({ scope, file: { kind } }: Place): (fact: FactInFile) => Partial<Fact> {
    if (!scope || (kind !== "learned" && kind !== "axioms")) return () => ({});
    const stale = new Set(learned.staleAxioms(scope).map(({ id }) => id));
    if (kind === "axioms") return ({ tagId = "" }) => (stale.has(tagId) ? { stale: true } : {});

    const memories = new Map(learned.memories.read(scope).map((each) => [each.id, each]));
    const inUse = learned.axioms.read(scope).filter(({ id }) => !stale.has(id));
    return ({ tagId = "" }) => {
      const memory = memories.get(tagId);
      if (!memory) return {};
      const { confirmed: days, last, session, origin } = memory;
      const axioms = inUse.filter(({ from }) => from.includes(tagId)).map(({ text }) => text);
      return { learned: { days, last, session, fromTools: origin === "work", axioms } };
    };
  }

  /** Throws a 409 for a file that cannot be read, or that a newer Brine wrote. */
  return (place: Place): { fact: Fact; source: FactInFile }[] => {
    try {
      const detailsOf = detailsIn(place);
      return factsIn(files.read(join(root, place.file.path))).map((source) => {
        const { id, text, label, passage } = source;
        return {
          source,
          fact: { id, text, label, under: contextOf(passage), ...detailsOf(source) },
        };
      });
    } catch (error) {
      throw new Refusal(409, describeError(error));
    }
  };
}
