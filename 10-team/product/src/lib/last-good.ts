// Keeps using a file's last valid version when an edit breaks it, so that a server keeps running.
import { describeError } from "./errors.ts";
import type { Reading } from "./settings.ts";

/** Rethrows `read`'s error if `keepsGood` is off, or if the file has never been valid. */
export function lastGood<Value>(read: (file: string) => Value, reading: Reading) {
  const good = new Map<string, Value>();
  return (file: string): Value => {
    try {
      const value = read(file);
      if (reading.keepsGood) good.set(file, value);
      return value;
    } catch (error) {
      const old = good.get(file);
      if (old === undefined) throw error;
      reading.warn(`${describeError(error)} Until that is fixed, its last good version is used.`);
      return old;
    }
  };
}
