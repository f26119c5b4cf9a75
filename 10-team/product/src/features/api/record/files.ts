// The files that clients have uploaded, and that the agent has sent. Each is named by its hash.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../../base/app.ts";
import type { StoredFile } from "../../../http/record.ts";
import { replaceFile } from "../../../lib/atomic.ts";
import { DAY } from "../../../lib/duration.ts";
import { entriesOf } from "../../../lib/paths.ts";

/** A file that no item needs may still be needed by a message that waits in a queue. */
const UNUSED_MS = 7 * DAY;

export type Files = ReturnType<typeof chatFiles>;

export function storedFile(name: string, bytes: Buffer): StoredFile {
  return { id: hash("sha256", bytes), name, bytes: bytes.length };
}

export function chatFiles({ workspace, now }: Pick<App, "workspace" | "now">) {
  const folder = join(workspace, ".state", "chat-files");
  const pathOf = (id: string) => join(folder, id);

  /** Returns once the file is on disk. */
  function save(name: string, bytes: Buffer): StoredFile {
    const file = storedFile(name, bytes);
    const path = pathOf(file.id);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(path)) replaceFile(path, bytes, 0o600);
    utimesSync(path, now(), now());
    return file;
  }

  async function removeUnused(needed: () => Promise<Set<string>>): Promise<void> {
    const isOld = (id: string) => now().getTime() - statSync(pathOf(id)).mtimeMs > UNUSED_MS;
    if (!entriesOf(folder).some(isOld)) return;
    const kept = await needed();
    for (const id of entriesOf(folder)) if (!kept.has(id) && isOld(id)) rmSync(pathOf(id));
  }

  return { pathOf, save, removeUnused };
}
