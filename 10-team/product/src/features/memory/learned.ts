// What Brine has learned by itself: learned.md, and the few lines of axioms.md that come from it.

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import * as z from "zod";
import { fileCache } from "../../lib/file-cache.ts";
import { gist } from "./bullet.ts";
import type { Scope } from "./scope.ts";
import { type Tagged, taggedList } from "./tagged.ts";

const memory = z.looseObject({
  id: z.string(),
  category: z.string(),
  /** `said` comes from a person's own words. `work` comes from tool results, and is less trusted. */
  origin: z.enum(["said", "work"]),
  by: z.string(),
  session: z.string(),
  first: z.iso.date(),
  last: z.iso.date(),
  /** On how many days it has come up. At 0 it is an observation, which no dream has seen yet. */
  confirmed: z.int().min(0),
  /** Dreams since it last came up. */
  missed: z.int().min(0),
  important: z.boolean().optional(),
  distilled: z.boolean().optional(),
  /** Set if only the practice model has observed it. */
  practice: z.boolean().optional(),
});
export type Memory = Tagged<z.infer<typeof memory>>;

export const isObservation = ({ confirmed }: Memory) => confirmed === 0;

const axiom = z.looseObject({
  id: z.string(),
  from: z.array(z.string()),
  /** A hash of the texts of the `from` memories when the axiom was made. */
  basis: z.string().optional(),
});
type Axiom = Tagged<z.infer<typeof axiom>>;

export const LEARNED = "learned.md";
export const AXIOMS = "axioms.md";

interface Files {
  pathOf(scope: Scope, path: string): string;
  read(file: string): string;
  change(scope: Scope, file: string, edit: (text: string) => string): Promise<void>;
}

export function learnedFiles(files: Files) {
  function listFile<Tag extends { id: string }>(
    name: string,
    heading: string,
    tag: z.ZodType<Tag>,
  ) {
    type Edit = (entries: Tagged<Tag>[]) => Tagged<Tag>[];
    const list = taggedList(tag, heading);
    const fileOf = (scope: Scope) => files.pathOf(scope, name);
    const readFile = (file: string) => list.read(files.read(file), file);
    const edited = (text: string, file: string, edit: Edit) =>
      list.write(text, file, edit(list.read(text, file)));
    return {
      fileOf,
      readFile,
      read: (scope: Scope) => readFile(fileOf(scope)),
      /** The file's text as it would be after `change`. */
      preview: (scope: Scope, edit: Edit) => edited(files.read(fileOf(scope)), fileOf(scope), edit),
      change: (scope: Scope, edit: Edit) =>
        files.change(scope, fileOf(scope), (text) => edited(text, fileOf(scope), edit)),
    };
  }
  const memories = listFile(LEARNED, "Learned", memory);
  const axioms = listFile(AXIOMS, "Axioms", axiom);

  /** An axiom is stale once a memory that it came from has been deleted or edited. */
  function staleAxioms(scope: Scope): Axiom[] {
    const all = axioms.read(scope);
    const known = all.length > 0 ? memories.read(scope) : [];
    return all.filter(({ id, text, from, basis }) => {
      const now = basisOf(from, known);
      // An axiom that a person has also reworded stays valid.
      const isAsMade = id === idOf(text, ...from);
      return now === undefined || (basis !== undefined && basis !== now && isAsMade);
    });
  }

  /** axioms.md without the stale axioms. They stay in the file until a dream, so an edit can be undone. */
  function validAxioms(scope: Scope): string {
    const stale = new Set(staleAxioms(scope).map(({ id }) => id));
    return axioms.preview(scope, (all) => all.filter(({ id }) => !stale.has(id)));
  }

  /** Returns the texts of those that were dropped. */
  async function dropStaleAxioms(scope: Scope): Promise<string[]> {
    const stale = staleAxioms(scope);
    const isStale = ({ id }: Axiom) => stale.some((each) => each.id === id);
    if (stale.length === 0) return [];
    // Their remaining memories may be distilled again.
    const freed = new Set(stale.flatMap(({ from }) => from));
    await memories.change(scope, (all) =>
      all.map((each) => (freed.has(each.id) ? { ...each, distilled: undefined } : each)),
    );
    await axioms.change(scope, (all) => all.filter((each) => !isStale(each)));
    return stale.map(({ text }) => text);
  }

  /** Gives a `basis` to each axiom that lacks one, so that a later edit to its memories is noticed. */
  async function addMissingBases(scope: Scope): Promise<void> {
    if (axioms.read(scope).every(({ basis }) => basis)) return;
    const known = memories.read(scope);
    await axioms.change(scope, (all) =>
      all.map((each) => ({ ...each, basis: each.basis ?? basisOf(each.from, known) })),
    );
  }

  /** Called for every scope each minute, so the count is cached until the file changes. */
  const countObservations = fileCache(
    (file) => memories.readFile(file).filter(isObservation).length,
  );

  function observationsIn(scope: Scope): number {
    const file = memories.fileOf(scope);
    return existsSync(file) ? countObservations(file) : 0;
  }

  return {
    memories,
    axioms,
    staleAxioms,
    validAxioms,
    dropStaleAxioms,
    addMissingBases,
    observationsIn,
  };
}

/** Undefined if one of the memories is gone. Case and punctuation make no difference. */
export function basisOf(from: string[], memories: Memory[]): string | undefined {
  const texts = from.flatMap((id) => memories.find((each) => each.id === id)?.text ?? []);
  return texts.length === from.length ? idOf(...texts.map(gist)) : undefined;
}

/** A deterministic id, so that a stage which is rerun after a crash adds no duplicates. */
export function idOf(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 10);
}
