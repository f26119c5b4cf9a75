// Compares the notes that a session has with those on disk, and writes the block that brings it up to
// date. A new note is appended, which keeps the prompt cache. Only a note that has become wrong makes
// the earlier blocks go.

import type { Corpus } from "../search/corpus.ts";
import { fitIn, lastingNotes } from "./choose.ts";
import {
  isSaved,
  keyOf,
  type Note,
  noteOf,
  notesIn,
  recalledLineOf,
  savedBlock,
  saysThereIsMore,
  sourceOfNote,
  sourcesOfRecalled,
} from "./format.ts";

/** New notes may take a session this far past the budget, before its notes are chosen afresh. */
const OVERDRAFT = 1.5;

export interface Situation {
  /** The blocks that the session has. */
  blocks: string[];
  /** The recalled lines that are still in its context. */
  recalled: string[];
  /** The profile and the axioms. */
  personal: Note[];
  budget: number;
  wantsLasting: boolean;
  secrets: string[];
}

/** Undefined if the session is up to date. `corpus` is undefined for a scope with no folder. */
export function updateFor(situation: Situation, corpus: Corpus | undefined): string | undefined {
  const { blocks, recalled, personal, budget, wantsLasting, secrets } = situation;
  const lasting =
    corpus && wantsLasting && budget > 0 ? lastingNotes(corpus, budget, secrets) : undefined;
  const wanted = [...personal, ...(lasting?.notes ?? [])];
  const wantedKeys = new Set(wanted.map(keyOf));
  const hasMore = lasting?.hasMore ?? false;
  const saved = blocks.filter(isSaved);
  const given = saved.flatMap(notesIn);

  function isStillTrue(note: Note): boolean {
    if (wantedKeys.has(keyOf(note))) return true;
    // Newer notes may only have pushed it out of the budget.
    const source = sourceOfNote(note);
    const passages = (source && corpus?.containing(source.path, source.word)) || [];
    return passages.some((passage) => keyOf(noteOf(passage, secrets)) === keyOf(note));
  }

  function isStillRecallable(line: string): boolean {
    return sourcesOfRecalled(line)
      .flatMap(({ path, word }) => corpus?.containing(path, word) ?? [])
      .some((passage) => recalledLineOf(passage, secrets) === line);
  }

  const isSound =
    fitIn(given.filter(sourceOfNote), budget * OVERDRAFT) &&
    given.every(isStillTrue) &&
    recalled.every(isStillRecallable);
  if (!isSound) return savedBlock("all", wanted, hasMore);

  const givenKeys = new Set(given.map(keyOf));
  const added = wanted.filter((note) => !givenKeys.has(keyOf(note)));
  const mustSayMore = hasMore && !saved.some(saysThereIsMore);
  if (added.length === 0 && !mustSayMore) return undefined;
  return savedBlock(blocks.length === 0 ? "all" : "new", added, mustSayMore);
}
