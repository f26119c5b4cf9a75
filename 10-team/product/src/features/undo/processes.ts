// Tells whether a process is still running. Each process holds a lock file for as long as it runs.

import { randomUUID } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../lib/duration.ts";
import { tryLock } from "../../lib/lock.ts";
import { entriesOf } from "../../lib/paths.ts";

export async function processes(folder: string) {
  const own = randomUUID();
  const fileOf = (id: string) => join(folder, `${id}.lock`);
  const unlock = await tryLock(fileOf(own));

  async function isAlive(id: string): Promise<boolean> {
    if (id === own) return true;
    if (!existsSync(fileOf(id))) return false;
    const taken = await tryLock(fileOf(id), 0);
    taken?.();
    if (taken) rmSync(fileOf(id), { force: true });
    return !taken;
  }

  /** Removes the files of processes that were killed. A new file may not be locked yet. */
  async function sweep(): Promise<void> {
    for (const name of entriesOf(folder)) {
      const made = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (made < Date.now() - DAY) await isAlive(name.replace(/\.lock$/, ""));
    }
  }

  function leave(): void {
    unlock?.();
    rmSync(fileOf(own), { force: true });
  }

  return { own, isAlive, sweep, leave };
}
