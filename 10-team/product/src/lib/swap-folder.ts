// Replaces a folder. That takes two renames, so the old folder is kept until both have succeeded.
import { existsSync, renameSync, rmSync } from "node:fs";

export function swapFolder(draft: string, folder: string, aside: string): void {
  if (existsSync(folder)) {
    removeFolder(aside);
    renameSync(folder, aside);
  }
  try {
    renameSync(draft, folder);
  } catch (error) {
    if (existsSync(aside)) renameSync(aside, folder);
    throw error;
  }
  removeFolder(aside);
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
