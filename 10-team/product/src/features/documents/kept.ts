// Keeps a long document from a plain user, who has no files, so that `read_more` can page through it.
// A file's id is the hash of its content, which only those who were shown the file can know.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../base/app.ts";
import { createFile } from "../../lib/atomic.ts";
import { entriesOf } from "../../lib/paths.ts";
import { MIB } from "../../lib/text.ts";

const HOUR_MS = 3_600_000;
const MOST_DAYS = 7;
const MOST_BYTES = 200 * MIB;
const ID_LENGTH = 24;
const ID = new RegExp(`^[\\da-f]{${ID_LENGTH}}$`);

export function keptFiles({ workspace, now }: Pick<App, "workspace" | "now">) {
  const folder = join(workspace, ".state", "long-files");
  let prunedAt = 0;

  function add(bytes: Buffer): string {
    const id = hash("sha256", bytes).slice(0, ID_LENGTH);
    mkdirSync(folder, { recursive: true });
    createFile(join(folder, id), bytes);
    utimesSync(join(folder, id), now(), now());
    prune();
    return id;
  }

  function get(id: string): Buffer {
    if (ID.test(id) && existsSync(join(folder, id))) return readFileSync(join(folder, id));
    const advice = "Check the id, or ask for the file again.";
    throw new Error(`No file has that id. One is kept for ${MOST_DAYS} days at most. ${advice}`);
  }

  /** Removes files that are too old, and then the oldest while there are too many bytes. */
  function prune(): void {
    prunedAt = now().getTime();
    const files = entriesOf(folder).flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, time: stats.mtimeMs } : [];
    });
    let total = 0;
    for (const [index, { name, size, time }] of files.sort((a, b) => b.time - a.time).entries()) {
      total += size;
      const isOld = prunedAt - time > MOST_DAYS * 24 * HOUR_MS;
      if (isOld || (index > 0 && total > MOST_BYTES)) rmSync(join(folder, name), { force: true });
    }
  }

  async function pruneHourly(): Promise<void> {
    if (now().getTime() - prunedAt >= HOUR_MS) prune();
  }

  return { add, get, pruneHourly };
}
