// Caches the result of parsing a file, until the file changes.
import { type Stats, statSync } from "node:fs";

/** If the result depends on more than the file, `extraKey` must change whenever that input does. */
export function fileCache<Value>(
  read: (file: string) => Value,
  extraKey = (): unknown => undefined,
): (file: string) => Value {
  type Outcome = { value: Value } | { error: unknown };
  const cache = new Map<string, Outcome & { version: string; extra: unknown }>();
  return (file) => {
    const version = stampOf(statSync(file));
    const extra = extraKey();
    let entry = cache.get(file);
    if (entry?.version !== version || entry.extra !== extra) {
      try {
        entry = { version, extra, value: read(file) };
      } catch (error) {
        // Errors are cached too: a broken file can be as slow to parse as a valid one.
        entry = { version, extra, error };
      }
      cache.set(file, entry);
    }
    if ("error" in entry) throw entry.error;
    return entry.value;
  };
}

/** Changes whenever the file does. It is made from metadata, so the file is not read. */
export function stampOf(stats: Stats): string {
  return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
