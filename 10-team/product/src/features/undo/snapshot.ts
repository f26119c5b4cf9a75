// A snapshot of a working folder: a listing, and a private git repository with the listed contents.
// It is only a cache of how things stood before a command. Whatever undo needs goes in the journal.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { replaceFile } from "../../lib/atomic.ts";
import { parseJson } from "../../lib/json.ts";
import { repository } from "./git.ts";
import { masked, tagOf } from "./masking.ts";
import { type Entry, type FileEntry, type Listing, type ScanOptions, scan } from "./scan.ts";
import type { Store } from "./store.ts";
import { hashOf, readPlain } from "./versions.ts";

const VERSION = 1;
const FILES_AT_A_TIME = 50;

interface Manifest {
  version: number;
  /** The tags of the secrets that have been masked in every file. */
  secrets: string[];
  entries: [string, Entry][];
}

export function snapshotIn(store: Store, id: string) {
  const place = store.snapshotFolder(id);
  const git = repository(place, store.env);
  const update = (change: string, value: number) =>
    store.transact((sql) => sql.run(`UPDATE snapshots SET ${change} WHERE id = ?`, value, id));
  const latest = join(place, "latest.json");

  /** Brings the repository up to date. Returns the manifest, as JSON. */
  async function take(options: ScanOptions, secrets: string[]) {
    const listing = await scan(options);
    const lastJson = existsSync(latest) ? readFileSync(latest, "utf8") : "";
    const last = manifestIn(lastJson);
    const tags = secrets.map(tagOf);
    const isMasked = last && tags.every((tag) => last.secrets.includes(tag));
    // The repository may hold a newly known secret unmasked, so it expires after this command.
    if (last && !isMasked) update("time = ?", 0);
    const unread = takeHashes(listing, new Map(isMasked ? last.entries : []));

    async function* contents() {
      for await (const { entry, bytes } of readEach(unread, listing, options)) {
        const safe = masked(bytes, secrets);
        if (safe !== bytes) entry.masked = hashOf(safe);
        yield safe;
      }
    }
    git.create();
    if (unread.length > 0) {
      const bytes = unread.reduce((sum, [, { size }]) => sum + size, 0);
      update("bytes = bytes + ?", bytes);
      await git.store(contents());
    }
    const known = isMasked && unread.length === 0 ? last.secrets : tags;
    const manifest: Manifest = { version: VERSION, secrets: known, entries: [...listing] };
    const json = JSON.stringify(manifest);
    if (json !== lastJson) replaceFile(latest, json, 0o600);
    return json;
  }

  async function load(ids: string[]): Promise<Map<string, Buffer>> {
    if (!existsSync(place)) return new Map();
    const found = await git.load(ids);
    // The repository is damaged. Without its manifest, every file is stored again next time.
    if (ids.some((id) => !found.has(id))) rmSync(latest, { force: true });
    return found;
  }

  return { take, load };
}

/** Undefined if it is damaged, or of another version. */
export function manifestIn(json: string): Manifest | undefined {
  const manifest = Object(parseJson(json));
  return manifest.version === VERSION ? manifest : undefined;
}

/** The folder as a command has left it. Changed files are hashed, and not stored. */
export async function listAfter(options: ScanOptions & { earlier: Listing }): Promise<Listing> {
  const listing = await scan(options);
  for await (const _ of readEach(takeHashes(listing, options.earlier), listing, options));
  return listing;
}

/** Copies the hashes of the files that have not changed. Returns the others. */
function takeHashes(listing: Listing, earlier: Listing): [string, FileEntry][] {
  const unread: [string, FileEntry][] = [];
  for (const [key, entry] of listing) {
    if (entry.type !== "file") continue;
    const old = earlier.get(key);
    if (old?.type === "file" && old.stamp === entry.stamp && !old.racy) {
      entry.hash = old.hash;
      entry.masked = old.masked;
    } else {
      unread.push([key, entry]);
    }
  }
  return unread;
}

/** Reads files and fills in their hashes. One that cannot be read is listed as unsaved. */
async function* readEach(files: [string, FileEntry][], listing: Listing, options: ScanOptions) {
  for (const [index, [key, entry]] of files.entries()) {
    if (index % FILES_AT_A_TIME === 0) await setImmediate();
    options.signal.throwIfAborted();
    const bytes = readPlain(join(options.folder, key), options.settings.file_bytes);
    if (bytes) {
      entry.hash = hashOf(bytes);
      yield { entry, bytes };
    } else {
      listing.set(key, { type: "unsaved", stamp: entry.stamp });
    }
  }
}
