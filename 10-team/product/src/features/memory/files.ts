// Reads, writes and searches the memory folder. Each write holds a lock, and updates the index.
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "../../lib/atomic.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Reading } from "../../lib/settings.ts";
import { MIB, tooLarge } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { gist } from "./bullet.ts";
import { AXIOMS, learnedFiles } from "./learned.ts";
import { NOT_NOTES, OWNER, type Scope, type Scopes } from "./scope.ts";
import { type Hit, openIndex, type Ranking, type Work } from "./search/index.ts";

const MOST_OPEN = 32;

export type MemoryFiles = ReturnType<typeof memoryFiles>;

export function memoryFiles(scopes: Scopes, workspace: string, reading: Reading, now: () => Date) {
  const { warn } = reading;
  const maxBytes = () => reading.maxBytes ?? MIB;
  const learned = learnedFiles({ pathOf, read, change });
  const withLock = takingTurns(join(workspace, ".state", "memory.lock"));
  /** The open indexes, least recently used first. */
  const indexes = new Map<string, ReturnType<typeof openIndex>>();

  /** Use it at once: it may be closed to make room for others. */
  function indexOf({ folder, state, who }: Scope) {
    const skip = who === OWNER ? NOT_NOTES : [];
    const file = join(state, "index.db");
    const index =
      indexes.get(folder) ?? openIndex({ folder, file, skip, now, warn, maxBytes: maxBytes() });
    indexes.delete(folder);
    indexes.set(folder, index);
    close(MOST_OPEN);
    return index;
  }

  async function search(scope: Scope, query: string, most: number, alsoRank?: Ranking) {
    return withoutStaleAxioms(scope, await indexOf(scope).search(query, most, alsoRank));
  }

  function useIndex<Result>(scope: Scope, work: Work<Result>) {
    return indexOf(scope).use(work);
  }

  function withoutStaleAxioms(scope: Scope, hits: Hit[]): Hit[] {
    const isAxiom = ({ path }: Hit) => path.toLowerCase() === AXIOMS;
    if (!hits.some(isAxiom)) return hits;
    const stale = learned.staleAxioms(scope);
    return hits.filter(
      (hit) => !isAxiom(hit) || stale.every(({ text }) => gist(text) !== gist(hit.text)),
    );
  }

  /** Closes all but the `keep` most recently used indexes. A search under way still finishes. */
  function close(keep = 0): void {
    for (const [folder, index] of indexes) {
      if (indexes.size <= keep) break;
      index.close();
      indexes.delete(folder);
    }
  }

  /** A path in the scope, in whatever letter case a person has saved its file. */
  function pathOf({ folder }: Scope, path: string): string {
    const find = (parent: string, name: string) => findEntry(parent, name) ?? join(parent, name);
    return path.split("/").reduce(find, folder);
  }

  function read(file: string): string {
    return existsSync(file) ? readTextFile(file, maxBytes()) : "";
  }

  /** Calls `edit` with the file's current text, under the lock, so that no other change is lost. */
  async function change(scope: Scope, file: string, edit: (text: string) => string) {
    await withLock(async () => {
      const old = read(file);
      const text = edit(old);
      if (text === old) return;
      if (Buffer.byteLength(text) > maxBytes()) {
        throw new Error(`Not saved. ${tooLarge(file, maxBytes())} Use another, or shorten it.`);
      }
      scopes.prepare(scope);
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      replaceFile(realPath(file), text, 0o600);
      changed(file);
    });
  }

  function changed(file: string): void {
    for (const [folder, index] of indexes) if (isInside(folder, file)) index.changed(file);
  }

  return { learned, search, useIndex, pathOf, read, change, changed, withLock, close };
}
