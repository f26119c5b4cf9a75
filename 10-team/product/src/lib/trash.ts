// Deletes a file or folder by moving it, so that a mistake can be undone.
import { mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { basename, join } from "node:path";

/** Moves `path` into a new folder under `<parent>/.trash`. */
export function moveToTrash(path: string, parent: string, now: Date): void {
  const trash = join(parent, ".trash");
  mkdirSync(trash, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(trash, `${now.toISOString().slice(0, 10)}-`));
  renameSync(path, join(folder, basename(path)));
}
