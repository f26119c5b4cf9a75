// Searches a folder of notes. The index follows edits to them, and is rebuilt if it is damaged.
import { statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describeError } from "../../../lib/errors.ts";
import { corpusOf } from "./corpus.ts";
import { type Database, openDatabase } from "./database.ts";
import { watchNotes } from "./notes.ts";
import { fuse, rank } from "./rank.ts";
import { update } from "./update.ts";

export interface Hit {
  text: string;
  /** Relative to the folder, with forward slashes. */
  path: string;
  line: number;
  score: number;
  date?: string;
  /** The headings and bullets that it is under. */
  context?: string;
}

export interface IndexOptions {
  folder: string;
  /** The database. */
  file: string;
  /** Names at the top of the folder that are not searched. */
  skip?: readonly string[];
  now(): Date;
  warn(text: string): void;
  maxBytes?: number;
}

/** An error that it throws is taken for damage to the index, so it should only run SQL. */
export type Work<Result> = (database: Database) => Result;
/** Gives the ids of up to `most` passages, best first. */
export type Ranking = (database: Database, most: number) => number[];

/** How far down each ranking is read, when two are fused. */
const FUSED_DEPTH = 50;
const SQLITE_BUSY = 5;
const MOST_WAITS = 40;
const MOST_REBUILDS = 2;

export function openIndex(options: IndexOptions) {
  const notes = watchNotes(options);
  let file: string | undefined = options.file;
  let database: Database | undefined;
  let knownFolder: string | undefined;
  let latest: Promise<unknown> = Promise.resolve();
  let [searching, closed] = [0, false];

  function release(): void {
    notes.close();
    database?.close();
    database = undefined;
  }

  async function attempt<Result>(work: Work<Result>): Promise<Result> {
    if (database?.isReplaced()) release();
    database ??= await openDatabase(file);
    const open = database;
    open.check();
    await update(open, notes, notes.takeHints(), options);
    return work(open);
  }

  async function withRecovery<Result>(work: Work<Result>): Promise<Result | undefined> {
    const folder = identityOf(options.folder);
    if (folder !== knownFolder) release();
    knownFolder = folder;
    if (!folder) return undefined;

    for (let [waits, rebuilds] = [0, 0]; ; ) {
      try {
        return await attempt(work);
      } catch (error) {
        notes.changed("");
        const busy = (Object(error).errcode & 0xff) === SQLITE_BUSY;
        await setImmediate();
        if (busy && waits++ < MOST_WAITS) continue;
        if (!file) throw error;
        if (busy || rebuilds++ >= MOST_REBUILDS) {
          const cause = describeError(error);
          options.warn(`The index ${file} cannot be used, so recall keeps one in memory. ${cause}`);
          file = undefined;
        } else {
          database?.discard();
        }
        release();
      }
    }
  }

  /** Runs `work` on the up-to-date index, one call at a time. Undefined if there is no folder. */
  function use<Result>(work: Work<Result>): Promise<Result | undefined> {
    searching++;
    // Wait two turns of the event loop, so that file watchers have reported any recent change.
    const watchersRan = setImmediate().then(() => setImmediate());
    const result = Promise.all([latest, watchersRan])
      .then(() => withRecovery(work))
      .finally(() => {
        if (--searching === 0 && closed) release();
      });
    latest = result.catch(() => {});
    return result;
  }

  function best(open: Database, query: string, k: number, alsoRank?: Ranking): Hit[] {
    const corpus = corpusOf(open);
    const depth = alsoRank ? Math.max(k, FUSED_DEPTH) : k;
    const byWords = rank(corpus, query, depth, options.now());
    const ranked = alsoRank ? fuse([byWords.map(({ id }) => id), alsoRank(open, depth)]) : byWords;
    return ranked.slice(0, k).map(({ id, score }) => ({ ...corpus.show(id), score }));
  }

  return {
    use,
    /** The best `k` passages, best first. A second ranking is fused with the one by words. */
    async search(query: string, k: number, alsoRank?: Ranking): Promise<Hit[]> {
      if (!(k >= 1)) return [];
      const most = Math.min(Math.floor(k), 2 ** 31);
      const hits = await use((open) =>
        open.transaction("DEFERRED", () => best(open, query, most, alsoRank)),
      );
      return hits ?? [];
    },
    /** Says that this process has written or deleted a file or folder. */
    changed: notes.changed,
    /** Searches that are under way still finish. */
    close(): void {
      closed = true;
      if (searching === 0) release();
    },
  };
}

/** Changes when the folder is replaced by another. */
function identityOf(folder: string): string | undefined {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
}
