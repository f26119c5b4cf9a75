// Reads, corrects, deletes and restores one fact at a time. Each change finds its fact again under the
// memory's lock, so that it never overwrites what the agent or another page has done meanwhile.
import { join } from "node:path";
import { changedIn } from "../../../http/definition-routes.ts";
import { Refusal, type Serving } from "../../../http/routes.ts";
import { describeError } from "../../../lib/errors.ts";
import { isFile } from "../../../lib/plain-file.ts";
import { excerpt } from "../../../lib/text.ts";
import { journalOf } from "../journal.ts";
import type { Learning } from "../learning.ts";
import { badPath, isMemoryPath, noSuchFile } from "../paths.ts";
import { factIn } from "../profiles.ts";
import { OWNER, type Scope } from "../scope.ts";
import type { MemoryApp } from "../settings.ts";
import type { DeletedFact, FileFacts, ListedFile, ListedScope, MemoryFile } from "../shapes.ts";
import type { MemoryStore } from "../store.ts";
import { memoryPlaces, type Place } from "./places.ts";
import { factReader } from "./read.ts";
import { searchFacts } from "./search.ts";
import { corrected, restored, without } from "./text.ts";
import { factTrash } from "./trash.ts";

const FIRST_FACTS = 3;
const CHANGED = "That has been changed or deleted since you saw it, so nothing was done.";

/** For one request. */
export function openFacts(
  app: MemoryApp,
  memory: MemoryStore,
  learning: Learning,
  { scrub }: Serving,
) {
  const { scopes, files, learned } = memory;
  const root = app.folders.memories_path;
  const places = memoryPlaces(app, scopes);
  const read = factReader(root, memory);
  const trash = factTrash(scopes.trash);

  function placeOf(path: string): Place {
    if (!isMemoryPath(root, path)) throw badPath("query");
    return places.placeOf(path);
  }

  function inFile(path: string): FileFacts {
    const place = placeOf(path);
    if (!isFile(join(root, path))) throw noSuchFile(path);
    return { file: place.file, facts: read(place).map(({ fact }) => fact) };
  }

  function listed(file: MemoryFile): ListedFile {
    try {
      const facts = read(places.placeOf(file.path));
      const first = facts
        .slice(0, FIRST_FACTS)
        .map(({ fact: { label, text } }) =>
          excerpt(scrub(label ? `${label}: ${text}` : text), 120),
        );
      return { ...file, facts: facts.length, first };
    } catch {
      // The other files are still listed, and opening this one gives the cause.
      return { ...file, facts: null, first: [] };
    }
  }

  const listScopes = (): ListedScope[] =>
    places.byScope().map((scope) => ({ ...scope, files: scope.files.map(listed) }));

  function find(place: Place, id: string) {
    const found = read(place).find(({ fact }) => fact.id === id);
    if (found) return found;
    throw new Refusal(409, CHANGED);
  }

  function change({ scope, file }: Place, edit: (text: string) => string): Promise<void> {
    const owner = scope ?? scopes.named(app.config.default_agent, OWNER);
    return files.change(owner, join(root, file.path), edit);
  }

  /** A dream that had read a memory before it was corrected could write the old words back. */
  async function outsideDreams({ scope, file }: Place, work: () => Promise<void>): Promise<void> {
    const isLearned = scope && (file.kind === "learned" || file.kind === "axioms");
    await (isLearned ? learning.withLock(scope, work) : work()).catch((error) => {
      throw error instanceof Refusal ? error : new Refusal(409, describeError(error));
    });
  }

  /** The axioms of a learned memory go stale by themselves, as after an edit by hand. */
  async function correct(path: string, id: string, text: string): Promise<void> {
    const place = placeOf(path);
    await outsideDreams(place, async () => {
      if (place.scope && place.file.kind === "learned") await learned.addMissingBases(place.scope);
      await change(place, (old) => {
        const { source } = find(place, id);
        const isNew = "text" in changedIn({ text }, { text: source.text }, scrub);
        return isNew ? corrected(old, source, text) : old;
      });
    });
  }

  /** Returns its id in the trash. */
  async function remove(path: string, id: string): Promise<string> {
    const place = placeOf(path);
    let kept: { id: string; text: string } | undefined;
    await outsideDreams(place, () =>
      change(place, (old) => {
        const { fact, source } = find(place, id);
        const { rest, removed } = without(old, source);
        const distilled = fact.learned?.axioms.length ? source.tagId : undefined;
        // Before the file is written, so that a crash between the two loses nothing.
        const time = app.now().toISOString();
        kept = { id: trash.add({ ...removed, path, time, distilled }), text: removed.text };
        return rest;
      }),
    );
    // As `forget` does, or the next reflection would learn it again.
    if (kept && place.scope) journalOf(place.scope).forget(factIn(kept.text));
    return kept?.id ?? "";
  }

  async function restore(id: string): Promise<void> {
    const fact = trash.read(id);
    const place = placeOf(fact.path);
    await outsideDreams(place, async () => {
      // Throws for a file of a newer Brine.
      read(place);
      await change(place, (old) => restored(old, fact));
      if (place.scope && fact.distilled) await distilAgainIfDropped(place.scope, fact.distilled);
    });
    trash.remove(id);
  }

  /** A dream may have removed the memory's axiom while the memory was gone. */
  async function distilAgainIfDropped(scope: Scope, id: string): Promise<void> {
    if (learned.axioms.read(scope).some(({ from }) => from.includes(id))) return;
    await learned.memories.change(scope, (all) =>
      all.map((each) => (each.id === id ? { ...each, distilled: undefined } : each)),
    );
  }

  function deleted(): DeletedFact[] {
    return trash.all().map(({ id, path, text, time }) => {
      return { id, text, time, file: places.placeOf(path).file };
    });
  }

  const search = (query: string, most: number) => searchFacts(query, most, { places, files, read });
  return {
    scopes: listScopes,
    inFile,
    search,
    correct,
    remove,
    deleted,
    restore,
    purge: trash.remove,
  };
}
