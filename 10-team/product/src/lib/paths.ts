// Path helpers. Lookups ignore letter case, so agent.md is found as well as AGENT.md.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { diskCache } from "./disk-cache.ts";
import { errorCode } from "./errors.ts";

/** Like `resolve`, and `~` means the home folder even where no shell has expanded it. */
export function resolvePath(from: string, path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : resolve(from, path);
}

/** The folder, then its parent, and so on up to the root. */
export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** The path of the first of `names` that the folder holds, in any letter case. */
export function findEntry(folder: string, ...names: string[]): string | undefined {
  // Nearly always it has the usual name, which is quicker to try than to list the folder.
  const usual = names[0] && join(folder, names[0]);
  if (usual && existsSync(usual)) return usual;
  const entries = entriesOf(folder);
  for (const name of names) {
    const alike = entries.filter((entry) => entry.toLowerCase() === name.toLowerCase());
    const found = alike.includes(name) ? name : alike[0];
    if (found) return join(folder, found);
  }
  return undefined;
}

/** The subfolders that hold a file called `name`. Pass `ids` to look in only those subfolders. */
export function foldersWith(
  parent: string,
  name: string,
  warn?: (text: string) => void,
  ids = entriesOf(parent),
) {
  return ids.flatMap((id) => {
    const folder = join(parent, id);
    try {
      if (id.startsWith(".")) return [];
      const file = findEntry(folder, name);
      const meant = !file && (statSync(folder).isDirectory() || /^(?!readme).*\.md$/i.test(id));
      if (meant) warn?.(`${folder} is left out, as it is not a folder with a ${name}.`);
      return file ? [{ id, folder, file }] : [];
    } catch {
      // Keep an unreadable folder in the list, so that opening its file reports the error.
      return [{ id, folder, file: join(folder, name) }];
    }
  });
}

const listings = diskCache<string[]>();

/** The names in a folder, sorted. A folder that does not exist has none. */
export function entriesOf(folder: string): string[] {
  const names = listings(folder, (watch) => {
    watch(folder);
    return readEntries(folder);
  });
  return [...names];
}

function readEntries(folder: string): string[] {
  try {
    // Many folders do not exist, and checking first is much faster than catching the error.
    return statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder).sort() : [];
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}
