// Lists a working folder, and decides which of its files undo keeps a copy of. It reads no file.

import { existsSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { descend, Gitignore, type Rules } from "../../base/search/gitignore.ts";
import { Pace } from "../../base/search/pace.ts";
import type { Limits } from "../../config/limits.ts";
import { isDraft } from "../../lib/atomic.ts";
import { stampOf } from "../../lib/file-cache.ts";
import { MIB } from "../../lib/text.ts";
import type { Settings } from "./settings.ts";
import { attempt, modeOf, NON_UTF8_NAME, type Version } from "./versions.ts";

/** An ignored file or folder is covered only if it is this small. */
const IGNORED = { files: 200, bytes: 8 * MIB, fileBytes: MIB };
const ALWAYS_IGNORED = ["node_modules", ".venv", "venv"];
/** An archive of the workspace holds its keys in compressed form, which cannot be masked. */
const BACKUP = /^brine-backup-.*\.tar\.gz$/;
const ENTRIES_AT_A_TIME = 500;

export interface FileEntry {
  type: "file";
  mode: number;
  size: number;
  stamp: string;
  /** The file changed so recently that another change might not alter its stamp. */
  racy?: boolean;
  /** Empty until the file has been read. */
  hash: string;
  /** The id of its copy in the repository, if masking has made that differ from `hash`. */
  masked?: string;
}

export type Entry = FileEntry | Exclude<Version, { type: "file" } | null>;

/** By path from the working folder. A folder comes before what it holds. */
export type Listing = Map<string, Entry>;

export interface ScanOptions {
  folder: string;
  home: string;
  settings: Settings;
  limits: Limits;
  isHidden(path: string): boolean;
  signal: AbortSignal;
  /** The listing from before a command. What it covered stays covered, and folders it skipped stay skipped. */
  earlier?: Listing;
}

interface Budget {
  files: number;
  bytes: number;
}

export class TooLarge extends Error {}

export async function scan(options: ScanOptions): Promise<Listing> {
  const { folder, home, settings, isHidden, signal, earlier } = options;
  const started = Date.now();
  const found: [string, Entry][] = [];
  const whole = { files: settings.folder_files, bytes: settings.folder_bytes };
  let visited = 0;
  const pace = new Pace(signal, Number.POSITIVE_INFINITY);
  const gitignore = new Gitignore(pace, options.limits.file_bytes, () => {});
  // As for the search tools, a nested repository inherits no rules.
  const rulesIn = (path: string, inherited: Rules) =>
    gitignore.adding(path, existsSync(join(path, ".git")) ? [] : inherited);

  /** With no `rules`, the folder is itself ignored. */
  async function addAll(parent: string, names: string[], budget: Budget, rules?: Rules) {
    for (const name of names) {
      if (++visited % ENTRIES_AT_A_TIME === 0) {
        await setImmediate();
        signal.throwIfAborted();
      }
      const key = parent + name;
      const path = (folder.endsWith(sep) ? folder : folder + sep) + key;
      if (isDraft(name) || isHidden(path)) continue;
      if (--budget.files < 0 || budget.bytes < 0) throw new TooLarge();
      const stats = attempt(() => lstatSync(path));
      if (!stats) {
        if (name.includes("\ufffd")) found.push([key, NON_UTF8_NAME]);
      } else if (name.toLowerCase() === ".git") {
        found.push([key, { type: "unsaved", stamp: gitStamp(path) }]);
      } else if (BACKUP.test(name) || (name[0] === "." && isPersonal(path, name, stats))) {
        found.push([key, unsaved(stats)]);
      } else if (stats.isSymbolicLink()) {
        const target = attempt(() => readlinkSync(path));
        const isText = target && !target.includes("\ufffd");
        found.push([key, isText ? { type: "link", target } : unsaved(stats)]);
      } else if (stats.isDirectory()) {
        await addFolder(key, stats, budget, rules);
      } else if (stats.isFile()) {
        const isKept = stats.size <= Math.min(IGNORED.fileBytes, settings.file_bytes);
        const entry =
          isKept || (await keepsLarge(key, name, stats, rules)) ? file(stats) : undefined;
        budget.bytes -= entry?.size ?? 0;
        found.push([key, entry ?? unsaved(stats)]);
      }
    }
    if (budget.bytes < 0) throw new TooLarge();
  }

  async function keepsLarge(key: string, name: string, stats: Stats, rules?: Rules) {
    if (stats.size > settings.file_bytes) return false;
    if (earlier?.get(key)?.type === "file") return true;
    return rules !== undefined && !(await gitignore.ignores(rules, name, false));
  }

  async function addFolder(key: string, stats: Stats, budget: Budget, rules?: Rules) {
    const [path, name] = [join(folder, key), basename(key)];
    const was = earlier?.get(key);
    const wasSkipped = was?.type === "unsaved" && was.isFolder;
    const names = wasSkipped ? undefined : attempt(() => readdirSync(path));
    if (!names) return void found.push([key, unsaved(stats)]);
    if (isRepository(names)) {
      return void found.push([key, { type: "unsaved", stamp: gitStamp(path) }]);
    }

    const isIgnored =
      !rules || ALWAYS_IGNORED.includes(name) || (await gitignore.ignores(rules, name, true));
    const inner = isIgnored ? undefined : await rulesIn(path, descend(rules, name));
    const isCapped = rules && isIgnored && was?.type !== "folder";
    const allowed = { ...(isCapped ? IGNORED : budget) };
    const left = { ...allowed };
    const start = found.length;
    try {
      found.push([key, { type: "folder", mode: modeOf(stats) }]);
      await addAll(key + sep, names, left, inner);
    } catch (error) {
      // An ignored folder, or one that a command has made, is left out by itself if it is too large.
      const isOptional = isCapped || (earlier && isNewHere(key, earlier));
      if (!(error instanceof TooLarge && isOptional)) throw error;
      found.length = start;
      return void found.push([key, unsaved(stats)]);
    }
    budget.files -= allowed.files - left.files;
    budget.bytes -= allowed.bytes - left.bytes;
  }

  /** Hidden folders and private hidden files in the home folder hold logins, and other programs' state. */
  function isPersonal(path: string, name: string, stats: Stats): boolean {
    return path === join(home, name) && (stats.isDirectory() || (stats.mode & 0o044) === 0);
  }

  function file(stats: Stats): FileEntry {
    // Some file systems keep times only to the second, or to two.
    const racy = stats.ctimeMs > started - (stats.ctimeMs % 1000 === 0 ? 2000 : 50) || undefined;
    const { size } = stats;
    return { type: "file", mode: modeOf(stats), size, stamp: stampOf(stats), racy, hash: "" };
  }

  // After a command the limits are doubled, so that a folder just within them is still covered.
  const room = earlier ? { files: whole.files * 2, bytes: whole.bytes * 2 } : whole;
  const names = readdirSync(folder);
  const rules = await rulesIn(folder, await gitignore.above(folder, folder));
  if (!isRepository(names)) await addAll("", names, room, rules);
  return new Map(found);
}

/** Whether `key` is a new folder whose parent already existed. */
function isNewHere(key: string, earlier: Listing): boolean {
  const wasFolder = (path: string) => path === "." || earlier.get(path)?.type === "folder";
  return !wasFolder(key) && wasFolder(dirname(key));
}

function unsaved(stats: Stats): Entry {
  return { type: "unsaved", stamp: stampOf(stats), isFolder: stats.isDirectory() };
}

/** A bare repository, or git's folder under another name. */
function isRepository(names: string[]): boolean {
  return ["HEAD", "objects", "refs"].every((name) => names.includes(name));
}

/** Changes with a commit or a checkout, but not with `git status`, which rewrites the index. */
function gitStamp(folder: string): string {
  const parts = ["HEAD", "logs/HEAD"].map((name) => attempt(() => lstatSync(join(folder, name))));
  return parts.map((stats) => stats && stampOf(stats)).join();
}
