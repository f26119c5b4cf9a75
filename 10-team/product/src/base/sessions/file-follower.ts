// Follows a folder of sessions. A watcher says which files have changed, so that the rest are not read.
import { closeSync, type FSWatcher, fstatSync, openSync, readSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Changes, Follower, Piece } from "../../core/session-store.ts";
import { describeError, errorCode } from "../../lib/errors.ts";
import { stampOf } from "../../lib/file-cache.ts";
import { claimedVersion, isEntry, isHeader, VERSION } from "./format.ts";
import { idOfFile, idsIn } from "./listing.ts";
import { jsonLines } from "./parse.ts";

/** A watcher misses changes on a network disk, so a full listing is trusted only for this long. */
const LISTING_LASTS_MS = 10 * 60_000;
/** Linux drops events silently once 16,384 are waiting. After this many, list everything. */
const MOST_EVENTS = 10_000;
const PIECE_BYTES = 256 * 1024;
const STATS_AT_A_TIME = 1000;

export function followFiles(folder: string, warn: (text: string) => void): Follower {
  const fileOf = (id: string) => join(folder, `${id}.jsonl`);
  const touched = new Set<string>();
  let watching: { watcher: FSWatcher; folder?: string; since: number; events: number } | undefined;

  function close(): void {
    watching?.watcher.close();
    watching = undefined;
  }

  function onEvent(_type: string, name: string | null): void {
    if (!name || !watching || ++watching.events > MOST_EVENTS) close();
    const id = name && idOfFile(name);
    if (id) touched.add(id);
  }

  function startWatching(): void {
    close();
    try {
      const identity = identityOf(folder);
      const watcher = watch(folder, { persistent: false }, onEvent).on("error", close);
      watching = { watcher, folder: identity, since: performance.now(), events: 0 };
    } catch {
      // There is no folder yet, or the system has no watcher to spare. Each call then lists all.
    }
  }

  function canTrustWatcher(): boolean {
    if (!watching || watching.folder !== identityOf(folder)) return false;
    return performance.now() - watching.since < LISTING_LASTS_MS;
  }

  async function changes(all: boolean): Promise<Changes> {
    // Two turns of the event loop, so that the watcher has reported every write that came before.
    await setImmediate();
    await setImmediate();
    const isAll = all || !canTrustWatcher();
    if (isAll) startWatching();
    const ids = isAll ? idsIn(folder) : [...touched];
    touched.clear();
    const versions: Changes["versions"] = new Map();
    for (const id of ids) {
      const stats = statSync(fileOf(id), { throwIfNoEntry: false });
      versions.set(id, stats?.isFile() ? stampOf(stats) : undefined);
      if (versions.size % STATS_AT_A_TIME === 0) await setImmediate();
    }
    return { versions, isAll };
  }

  async function* read(id: string, after?: string): AsyncGenerator<Piece> {
    try {
      yield* piecesOf(fileOf(id), after);
    } catch (error) {
      const code = errorCode(error);
      if (code === "EACCES") warn(`The session ${id} cannot be read. ${describeError(error)}`);
      else if (code !== "ENOENT") throw error;
    }
  }

  return { place: folder, changes, read, close };
}

/** Changes when the folder is replaced by another. */
function identityOf(folder: string): string | undefined {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}

/** A position is the file's inode and an offset. Nothing follows a position in another file. */
function* piecesOf(file: string, after?: string): Generator<Piece> {
  const descriptor = openSync(file, "r");
  try {
    const { ino, size } = fstatSync(descriptor);
    const [inode = ino, start = 0] = after?.split(" ").map(Number) ?? [];
    if (inode !== ino) return;
    for (let offset = start; offset < size; ) {
      const bytes = wholeLines(descriptor, offset, size - offset);
      if (bytes.length === 0) return;
      const values = Array.from(jsonLines(bytes), ([, value]) => value);
      if (offset === 0 && isForeign(values[0])) return;
      offset += bytes.length;
      // A last line that is not JSON may be half written. It is read again next time.
      const isTorn = bytes.at(-1) !== 0x0a && values.at(-1) === undefined;
      const end = isTorn ? offset - bytes.length + bytes.lastIndexOf(0x0a) + 1 : offset;
      const header = values.find(isHeader);
      yield { header, entries: values.filter(isEntry), position: `${ino} ${end}` };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** About a piece's worth of lines, or one line if it is longer. `left` bytes remain in the file. */
function wholeLines(descriptor: number, offset: number, left: number): Buffer {
  for (let length = PIECE_BYTES; ; length *= 4) {
    const buffer = Buffer.allocUnsafe(Math.min(length, left));
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, { position: offset }));
    if (length >= left) return bytes;
    const end = bytes.lastIndexOf(0x0a) + 1;
    if (end > 0) return bytes.subarray(0, end);
  }
}

/** The header of another program's session, or of a newer Brine's. */
function isForeign(first: unknown): boolean {
  const version = claimedVersion(first);
  return version !== undefined && (version > VERSION || Object(first).format !== "brine");
}
