// Unpacks an archive, or copies local files. Links are left out, as they could point anywhere.
import { cpSync, lstatSync, mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isInside, realPath } from "../../lib/real-path.ts";
import { MIB, tooLarge } from "../../lib/text.ts";

const MOST_BYTES = 500 * MIB;
/** The least that a file takes on disk, so that a flood of empty files counts towards the limit. */
const BLOCK_BYTES = 4096;
const NOT_COPIED = [".git", "node_modules", ".env"];

/** Takes what is inside the archive's top folder. */
export async function unpack(file: string, folder: string): Promise<void> {
  const tar = await import("tar");
  const fits = budget();
  mkdirSync(folder, { recursive: true });
  await tar.extract({
    file,
    cwd: folder,
    strip: 1,
    strict: true,
    preserveOwner: false,
    filter: (_path, entry) =>
      "type" in entry && /^(Old)?File$/.test(entry.type) && fits(entry.size),
  });
}

export function copy(path: string, folder: string): void {
  const from = realPath(path);
  if (isInside(from, realPath(folder))) {
    throw new Error(`${path} holds the workspace. Give the package a folder of its own.`);
  }
  const fits = budget();
  function filter(each: string): boolean {
    const stats = lstatSync(each);
    if (each !== from && NOT_COPIED.includes(basename(each))) return false;
    return (stats.isFile() || stats.isDirectory()) && fits(stats.size);
  }
  const to = statSync(from).isFile() ? join(folder, "extensions", basename(path)) : folder;
  cpSync(from, to, { recursive: true, filter });
}

function budget(): (bytes: number) => true {
  let total = 0;
  return (bytes) => {
    total += Math.max(bytes, BLOCK_BYTES);
    if (total > MOST_BYTES) throw new Error(tooLarge("The package", MOST_BYTES));
    return true;
  };
}
