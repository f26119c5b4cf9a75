// Chooses the notes that a session should have whole: the profile, the axioms, and as many lasting
// notes as fit the budget.

import { windowOf } from "../../../core/catalogue.ts";
import { kindOf } from "../../../core/origins.ts";
import type { Asker } from "../../../core/reach.ts";
import { describeError } from "../../../lib/errors.ts";
import { MOST_PROFILE } from "../profiles.ts";
import type { Scope } from "../scope.ts";
import type { Corpus, Stored } from "../search/corpus.ts";
import { passagesOf } from "../search/passages.ts";
import type { MemoryStore } from "../store.ts";
import { type Note, noteOf } from "./format.ts";

const MOST_AXIOMS = 8000;
/** Few notes are shorter, so this bounds how many are read from the index. */
const SHORTEST_BYTES = 8;

/** In bytes. At four bytes a token, a small model gives up at most a sixteenth of its window. */
export function budgetOf({ session }: Asker, setting: number): number {
  return Math.min(setting, Math.floor(windowOf(session.llm) / 4));
}

/**
 * A helper has a task from an agent that knows the notes, and a job's result may be posted where
 * others read it. Those get only what is recalled, unless the job reports to its creator's direct chat.
 */
export function getsLastingNotes({ sender }: Asker): boolean {
  if (kindOf(sender) !== "job") return kindOf(sender) === "person";
  const to = sender.schedule?.to;
  return !sender.group && to?.platform === sender.platform && to.chat === sender.chat;
}

/** The profile and the axioms, which have limits of their own. A group has neither. */
export function aboutPerson(
  scope: Scope,
  { scopes, files, learned }: MemoryStore,
  warn: (text: string) => void,
): Stored[] {
  function part(name: string, file: string, most: number, read: () => string): Stored[] {
    try {
      let length = 0;
      const all = passagesOf(read());
      const kept = all.filter(({ text }) => {
        length += text.length;
        return length <= most;
      });
      if (length > most) warn(`Only the first ${most} characters of ${file} are used.`);
      return kept.map(({ text, line }) => ({ text, line, path: name }));
    } catch (error) {
      warn(`${describeError(error)} It is left out for now.`);
      return [];
    }
  }

  if (scope.shared) return [];
  const [profile, axioms] = [scopes.profileOf(scope), learned.axioms.fileOf(scope)];
  return [
    ...part("This person's profile", profile, MOST_PROFILE, () => files.read(profile)),
    ...part("Axioms", axioms, MOST_AXIOMS, () => learned.validAxioms(scope)),
  ];
}

/** The lasting notes that fit, in the order of their files, and whether any are left out. */
export function lastingNotes(corpus: Corpus, budget: number, secrets: string[]) {
  const most = Math.ceil(budget / SHORTEST_BYTES);
  const queue = corpus.lasting(most + 1);
  const cost = byteCounter();
  const chosen: Stored[] = [];
  for (const passage of queue.slice(0, most)) {
    if (cost.addWithin(noteOf(passage, secrets), budget)) chosen.push(passage);
  }
  chosen.sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
  const notes = chosen.map((passage) => noteOf(passage, secrets));
  return { notes, hasMore: chosen.length < queue.length };
}

export function fitIn(notes: Note[], budget: number): boolean {
  const cost = byteCounter();
  return notes.every((note) => cost.addWithin(note, budget));
}

/** Adds up the size of notes. Each label counts once. */
function byteCounter() {
  const labels = new Set<string>();
  let total = 0;
  return {
    addWithin({ label, bullet }: Note, budget: number): boolean {
      const bytes = Buffer.byteLength(labels.has(label) ? `${bullet}\n` : `${label}\n${bullet}\n`);
      if (total + bytes > budget) return false;
      total += bytes;
      labels.add(label);
      return true;
    },
  };
}
