// Remembers what a file came to, until the file changes.
import { statSync } from "node:fs";

export function fileCache<Value>(read: (file: string) => Value): (file: string) => Value {
  const cache = new Map<string, { version: string; value: Value }>();
  return (file) => {
    const { ino, size, ctimeMs } = statSync(file);
    const version = `${ino} ${size} ${ctimeMs}`;
    const known = cache.get(file);
    if (known?.version === version) return known.value;
    const value = read(file);
    cache.set(file, { version, value });
    return value;
  };
}
