// Finds what a command changes: takes a snapshot before it runs, and compares the folder with that after.
import { existsSync, mkdirSync, readFileSync, statSync, utimes, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { MINUTE } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { realPath } from "../../lib/real-path.ts";
import { count, MIB } from "../../lib/text.ts";
import { changesBetween, type Found } from "./compare.ts";
import { NoGit } from "./git.ts";
import { type Author, addSteps, byPath, stepsSince } from "./journal.ts";
import { prune } from "./prune.ts";
import { addRun, dropRun, openRunsOf, othersRuns, overlaps, type Run, takeOver } from "./runs.ts";
import { type Listing, TooLarge } from "./scan.ts";
import { listAfter, manifestIn, snapshotIn } from "./snapshot.ts";
import type { Store } from "./store.ts";

const HEARTBEAT_MS = 500;
const BYTES_AT_A_TIME = 16 * MIB;
const MAX_UNWATCHED = 20;

interface Watching {
  /** Call this when the command has ended. */
  end?(): Promise<void>;
  /** Why the command cannot be watched. */
  gap?: string;
}

export type Watcher = ReturnType<typeof watcher>;

export function watcher(store: Store) {
  const { settings, transact, processes } = store;
  /** Folders whose snapshot failed, so that it is not retried before every command. */
  const failed = new Map<string, { gap: string; until: number }>();

  async function begin(
    author: Author,
    background: boolean,
    secrets: string[],
    stop: AbortSignal,
  ): Promise<Watching> {
    await recoverCrashed();
    const run = transact((sql) => {
      prune(sql, store);
      return addRun(sql, store, author, background);
    });
    const recent = failed.get(author.folder);
    if (recent && recent.until > store.time()) return giveUp(run, recent.gap);

    const file = store.manifestFile(run.id);
    try {
      const scan = scanOptions(run, AbortSignal.any([stop, AbortSignal.timeout(MINUTE)]));
      const manifest = await snapshotIn(store, run.snapshot).take(scan, secrets);
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeFileSync(file, manifest, { mode: 0o600 });
    } catch (error) {
      if (stop.aborted) return giveUp(run);
      const gap = explain(error);
      if (isPermanent(error)) failed.set(author.folder, { gap, until: store.time() + 10 * MINUTE });
      return giveUp(run, gap);
    }
    // A background command may run for a day, so the folder is compared when a person asks.
    if (background) return {};

    const beat = () => utimes(file, new Date(), new Date(), () => {});
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    return { end: () => recordChanges(run).finally(() => clearInterval(heartbeat)) };
  }

  function giveUp(run: Run, gap?: string): Watching {
    transact((sql) => dropRun(sql, run, gap));
    return { gap };
  }

  /** Records the command's changes. For a background command, those so far. */
  async function recordChanges(run: Run, crashed = false): Promise<void> {
    const file = store.manifestFile(run.id);
    const manifest = existsSync(file) && manifestIn(readFileSync(file, "utf8"));
    // A command is not started until its manifest has been written.
    if (!manifest) return void giveUp(run, crashed ? undefined : "its snapshot has been deleted");
    const ended = Date.now();
    try {
      const earlier: Listing = new Map(manifest.entries);
      const scan = scanOptions(run, AbortSignal.timeout(MINUTE));
      const later = await listAfter({ ...scan, earlier });
      const { others, periods } = transact((sql) => {
        sql.run("DELETE FROM steps WHERE command = ?", run.id);
        return { others: byPath(stepsSince(sql, run.lastStep)), periods: overlaps(sql, run) };
      });
      if (run.background) periods.unshift({ from: 0, doubt: "background" });
      // The command was killed with its process. What changed after that is someone else's doing.
      const lastAlive = statSync(file).mtimeMs + 2 * HEARTBEAT_MS;
      if (crashed) periods.unshift({ from: lastAlive, doubt: "crash" });

      await record(run, changesBetween(earlier, later, { ...run, others, periods }));
      transact((sql) => {
        if (!run.background) sql.run("UPDATE commands SET ended = ? WHERE id = ?", ended, run.id);
        sql.run("UPDATE turns SET unwatched = ? WHERE id = ?", unwatchedIn(later), run.turn);
        prune(sql, store);
      });
    } catch (error) {
      giveUp(run, explain(error));
    }
  }

  /** Copies the old contents from the repository into the journal, a batch at a time. */
  async function record({ id, turn, snapshot }: Run, changes: Found[]): Promise<void> {
    const to = { turn, kind: "turn", command: id, maxBytes: settings.max_bytes } as const;
    for (const batch of batches(changes)) {
      const blobs = batch.flatMap(({ blob }) => blob ?? []);
      const contents = await snapshotIn(store, snapshot).load(blobs);
      const steps = batch.map((step) => ({ ...step, bytes: contents.get(step.blob ?? "") }));
      transact((sql) => addSteps(sql, to, steps));
    }
  }

  /** Records the changes of commands that were cut off by the death of their process. */
  async function recoverCrashed(): Promise<void> {
    for (const run of transact((sql) => othersRuns(sql, processes.own))) {
      if (await processes.isAlive(run.process)) continue;
      if (transact((sql) => takeOver(sql, run, processes.own))) await recordChanges(run, true);
    }
  }

  /** Brings a turn's steps up to date. Throws if one of its commands is still running. */
  async function catchUp(turn: number): Promise<void> {
    for (const run of transact((sql) => openRunsOf(sql, turn))) {
      if (run.background) await recordChanges(run);
      else throw new Error("A command of that turn is still running. Wait for it, or use /stop.");
    }
  }

  function scanOptions({ folder }: Run, signal: AbortSignal) {
    const home = realPath(store.env.HOME ?? homedir());
    return { folder, home, settings, limits: store.limits, isHidden: store.hiding(), signal };
  }

  function explain(error: unknown): string {
    if (error instanceof NoGit) return "git is not installed";
    if (!isPermanent(error)) return describeError(error).replace(/\.$/, "");
    if (!(error instanceof TooLarge)) return "a snapshot of the working folder takes over a minute";
    const size = `${Math.round(settings.folder_bytes / MIB)} MiB`;
    return `the working folder holds over ${count(settings.folder_files, "file")} or ${size}`;
  }

  return { begin, recoverCrashed, catchUp };
}

function isPermanent(error: unknown): boolean {
  const isTooSlow = Object(error).name === "TimeoutError";
  return error instanceof NoGit || error instanceof TooLarge || isTooSlow;
}

function unwatchedIn(listing: Listing): string {
  const folders = [...listing].filter(([, entry]) => entry.type === "unsaved" && entry.isFolder);
  return JSON.stringify(folders.slice(0, MAX_UNWATCHED).map(([key]) => key));
}

function* batches(changes: Found[]): Generator<Found[]> {
  let batch: Found[] = [];
  let bytes = 0;
  for (const change of changes) {
    batch.push(change);
    bytes += change.size;
    if (bytes < BYTES_AT_A_TIME) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
