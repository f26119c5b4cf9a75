// The `restore` command: unpacks and checks a backup in a side folder, and only then applies it.

import { existsSync, mkdirSync, mkdtempSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { openDatabase } from "../../base/store/database.ts";
import { describeError } from "../../lib/errors.ts";
import { ancestorsOf, entriesOf } from "../../lib/paths.ts";
import { checkFile } from "../../lib/plain-file.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { excerpt } from "../../lib/text.ts";
import { DATABASE, holdsNothing, isWorkspace, PENDING } from "./layout.ts";
import { placeOutside } from "./outside.ts";
import { applyPending, setPending, type Target } from "./pending.ts";
import { unpack } from "./unpack.ts";

export async function restore(file: string, target: Target, keepQueues: boolean): Promise<string> {
  const { workspace } = target.folders;
  checkFile(file, file);
  if (!isWorkspace(workspace) && !holdsNothing(workspace)) {
    throw new Error(`${workspace} holds files, and is not a workspace. Give -w an empty folder.`);
  }

  // `.state` is on the workspace's own disk, and is hidden from the tools and from git.
  const made = mkdirSync(join(workspace, ".state"), { recursive: true, mode: 0o700 });
  const unpacked = mkdtempSync(join(workspace, `${PENDING}-`));
  let notes: string[];
  try {
    notes = await prepare(file, unpacked, target, keepQueues);
  } catch (cause) {
    rmSync(unpacked, { recursive: true, force: true });
    for (const folder of ancestorsOf(dirname(unpacked))) {
      if (made && isInside(made, folder) && entriesOf(folder).length === 0) rmdirSync(folder);
    }
    const problem = `${file} is not restored, and nothing has changed.`;
    throw new Error(`${problem} ${describeError(cause)}`, { cause });
  }
  const { report } = await applyPending(target);
  return [report, ...notes].join("\n");
}

async function prepare(file: string, unpacked: string, target: Target, keepQueues: boolean) {
  const { workspace } = target.folders;
  const backup = await unpack(file, unpacked);
  if (!isWorkspace(join(unpacked, "workspace"))) throw new Error("There is no workspace in it.");
  const database = join(unpacked, "workspace", DATABASE);
  // Opening the database throws if it is damaged, or if a newer Brine wrote it.
  if (existsSync(database)) (await openDatabase(database)).close();

  const { places, notes } = await placeOutside(unpacked, backup, target);
  const kept = [realPath(file), ...backup.withheld.map((name) => join(workspace, name))];
  const plan = { version: 1, created: backup.created, keepQueues, places, kept } as const;
  await setPending(workspace, { unpacked, plan });

  if (backup.outward.length > 0) {
    notes.push(`These links lead out of it: ${excerpt(backup.outward.join(", "), 300)}`);
  }
  if (!backup.secrets) notes.push("It holds no keys or logins. Those that are here already stay.");
  return notes;
}
