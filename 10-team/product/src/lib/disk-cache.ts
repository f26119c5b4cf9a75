// Caches values that are computed from files and folders, until one of those changes.
import { statSync } from "node:fs";

/**
 * A file system's clock may tick as slowly as this, and two edits within one tick look like one. So
 * nothing is cached from a file that is newer. The cache is also emptied this often, which bounds
 * its memory, and the delay on a file system that records no changes to folders.
 */
const TICK_MS = 2000;

/** Names a file or folder that the value depends on. It need not exist. */
export type Watch = (path: string) => void;

/**
 * Returns a function that gives the cached value for `key`, or else calls `compute`. Each hit costs
 * one `stat` for each watched path. A change in what `version` returns empties the cache.
 */
export function diskCache<Value>(version = (): unknown => undefined) {
  const cache = new Map<string, { value: Value; stamps: [string, string][] }>();
  let since = { time: 0, version: undefined as unknown };

  return (key: string, compute: (watch: Watch) => Value): Value => {
    const time = Date.now();
    if (Math.abs(time - since.time) > TICK_MS || version() !== since.version) {
      cache.clear();
      since = { time, version: version() };
    }
    const known = cache.get(key);
    if (known?.stamps.every(([path, stamp]) => stampOf(path, time) === stamp)) return known.value;

    cache.delete(key);
    const stamps: [string, string][] = [];
    let isCacheable = true;
    const value = compute((path) => {
      const stamp = stampOf(path, time);
      if (stamp) stamps.push([path, stamp]);
      else isCacheable = false;
    });
    if (isCacheable) cache.set(key, { value, stamps });
    return value;
  };
}

/** Undefined if the path cannot be read, or has changed too recently to trust. */
function stampOf(path: string, time: number): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "absent";
    const { ino, size, ctimeMs } = stats;
    return time - ctimeMs > TICK_MS ? `${ino} ${size} ${ctimeMs}` : undefined;
  } catch {
    return undefined;
  }
}
