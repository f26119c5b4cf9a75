// Searches a folder of notes. The index follows edits to them, and is rebuilt if it is damaged.
import { statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describeError } from "../../../lib/errors.ts";
import { corpusOf } from "./corpus.ts";
import { type Database, openDatabase } from "./database.ts";
import { watchNotes } from "./notes.ts";
import { rank } from "./rank.ts";
import { update } from "./update.ts";

export interface Hit {
  text: string;
  /** Relative to the folder, with forward slashes. */
  path: string;
  line: number;
  score: number;
  date?: string;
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

  async function attempt(query: string, k: number): Promise<Hit[]> {
    if (database?.isReplaced()) release();
    database ??= await openDatabase(file);
    const open = database;
    open.check();
    await update(open, notes, notes.takeHints(), options);
    return open.transaction("DEFERRED", () => {
      const corpus = corpusOf(open);
      return rank(corpus, query, k, options.now()).map(({ id, score }) => {
        const { text, path, line, date } = corpus.show(id);
        return { text, path, line, score, ...(date && { date }) };
      });
    });
  }

  async function searchWithRecovery(query: string, k: number): Promise<Hit[]> {
    const folder = identityOf(options.folder);
    if (folder !== knownFolder) release();
    knownFolder = folder;
    if (!folder) return [];

    for (let [waits, rebuilds] = [0, 0]; ; ) {
      try {
        return await attempt(query, k);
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

  return {
    /** The best `k` passages, best first. Searches run one at a time. */
    search(query: string, k: number): Promise<Hit[]> {
      searching++;
      // Wait two turns of the event loop, so that file watchers have reported any recent change.
      const watchersRan = setImmediate().then(() => setImmediate());
      const hits = Promise.all([latest, watchersRan])
        .then(() => (k >= 1 ? searchWithRecovery(query, Math.min(Math.floor(k), 2 ** 31)) : []))
        .finally(() => {
          if (--searching === 0 && closed) release();
        });
      latest = hits.catch(() => {});
      return hits;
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
