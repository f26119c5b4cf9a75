// The workspace's layout, and which parts of it are transient and so not backed up.

import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { BackupPart } from "../../base/definition.ts";
import type { Options } from "../../cli/arguments.ts";
import { type Folders, folderSettings, foldersOf } from "../../config/folders.ts";
import { COMMAND } from "../../lib/name.ts";
import { entriesOf, findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Outside } from "./format.ts";

export const DATABASE = join(".state", "server.db");
/** Globs for the server's queues, and for those that a chat keeps when there is no server. */
export const QUEUE_FILES = [".state/server.db", ".state/teams/*.db"];
/** A backup that has been unpacked and checked, and is still to be put in place. */
export const PENDING = join(".state", "restore");
export const REPLACED = join(".state", "replaced");
/** Only in an archive: what features save through `BackupPart.work`. */
export const SAVED_WORK = ".state/saved-work";

const ARCHIVE = /^brine-backup-.*\.tar\.gz$/;
const DRAFT = /^\.[\da-f-]{36}\.tmp$/;
const TRANSIENT_STATE =
  /^(restore[^/]*|replaced|packages|undo|search|crons\/asked|.*\.lock|memory\/.*\/index\.db[^/]*)$/;

type Key = keyof typeof folderSettings;
const KEYS = Object.keys(folderSettings) as Key[];
export type FolderSettings = Record<Key, string>;

/** A time that is fit for a file's name: `20310102-120000`, in UTC. */
export function stampOf(time: Date): string {
  return time.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

/** The workspace's folders, with links to the workspace resolved so that paths can be compared. */
export function foldersIn(named: string, written: FolderSettings): Folders {
  const folders = foldersOf(named, written);
  const workspace = realPath(named);
  for (const key of KEYS) {
    if (isInside(named, folders[key]))
      folders[key] = join(workspace, relative(named, folders[key]));
  }
  return { ...folders, workspace };
}

export function isWorkspace(folder: string): boolean {
  const signs = ["config.user.yaml", "config.user.yml", "MEMORY_SOP.md"];
  // A workspace needs none of those files, but each start records which defaults it has been given.
  return existsSync(join(folder, ".state", "scaffold.json")) || !!findEntry(folder, ...signs);
}

export function holdsNothing(folder: string): boolean {
  const harmless = [".state", ".env", ".history", ".DS_Store", "lost+found"];
  return entriesOf(folder).every((name) => harmless.includes(name) || ARCHIVE.test(name));
}

/** Returns a test for what is neither saved nor replaced: logs, locks, indexes, drafts and backups. */
export function transientIn(folders: Folders): (path: string) => boolean {
  const { workspace, logging_path: logs, ...others } = folders;
  const state = join(workspace, ".state");
  const onlyLogs = [workspace, ...Object.values(others)].every((each) => !isInside(logs, each));
  const whole = new Set([
    join(workspace, "lost+found"),
    // Saved through `BackupPart.work`. Restoring old files onto a newer branch would revert work.
    join(workspace, ".worktrees"),
    ...(onlyLogs ? [logs, realPath(logs)] : []),
  ]);
  return (path) => {
    const name = basename(path);
    if (whole.has(path) || name === ".locks" || ARCHIVE.test(name) || DRAFT.test(name)) return true;
    if (name === "lock" && basename(dirname(path)) === ".inbox") return true;
    return (
      isInside(state, path) && TRANSIENT_STATE.test(relative(state, path).replaceAll("\\", "/"))
    );
  };
}

/** How the report names a skipped path. Undefined if it is not worth a mention. */
export function nameOfSkipped(path: string, { workspace, logging_path }: Folders) {
  if (ARCHIVE.test(basename(path))) return "other backups";
  const names = {
    [logging_path]: "the logs",
    [join(workspace, REPLACED)]: "what earlier restores replaced",
    [join(workspace, PENDING)]: "a restore that is waiting",
    [join(workspace, ".state", "packages")]:
      `installed packages (\`${COMMAND} install\` fetches them)`,
  };
  return names[path];
}

/** The configured folders that are outside the workspace. A nested one is saved with its parent. */
export function outsideFolders(folders: Folders, written: FolderSettings) {
  const keys = KEYS.filter((key) => key !== "logging_path");
  const places = keys.map((key) => ({ key, real: realPath(folders[key]) }));
  const found: (Outside & { real: string })[] = [];
  for (const { key, real } of places.sort((a, b) => a.real.length - b.real.length)) {
    if (isInside(folders.workspace, real) || !existsSync(real)) continue;
    const holder = found.find((each) => isInside(each.real, real));
    const linked = isInside(folders.workspace, folders[key]);
    if (holder) holder.settings[key] = relative(holder.real, real);
    else found.push({ real, linked, path: linked ? real : written[key], settings: { [key]: "" } });
  }
  return found;
}

/** What each feature adds to a backup. */
export async function partsOf(options: Options, terminal: Terminal): Promise<BackupPart[]> {
  const parts = options.definitions.flatMap(({ backup }) => backup?.(options, terminal) ?? []);
  return await Promise.all(parts);
}
