// Turns files into an archive's entries, one at a time, while other processes go on changing them.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { WriteEntry } from "tar";
import { describeError, errorCode } from "../../lib/errors.ts";
import { readStart } from "../../lib/plain-file.ts";
import { MIB } from "../../lib/text.ts";
import { type Closing, leadsOut } from "./format.ts";

interface Options {
  skips(path: string): boolean;
  /** Text to save instead of the file's own bytes, if any. */
  rewrite(path: string): string | undefined;
  /** A private folder for the copies of databases. */
  scratch: string;
  missed(text: string): void;
}

type Entries = AsyncGenerator<WriteEntry>;

export function packer({ skips, rewrite, scratch, missed }: Options) {
  const closing: Closing = { files: 0, outward: [] };
  /** The databases that have been copied, and their journal files, which the copies include. */
  const done = new Set<string>();

  async function* add(path: string, name: string, followLink = false): Entries {
    if (done.has(path)) return;
    try {
      const stats = followLink ? fs.statSync(path) : fs.lstatSync(path);
      const about = { path: name, mode: stats.mode & 0o777, mtime: stats.mtime };
      if (stats.isFile()) {
        yield* addFile(path, about);
        closing.files++;
      } else if (stats.isSymbolicLink()) {
        const linkpath = fs.readlinkSync(path);
        if (leadsOut(name, linkpath)) closing.outward.push(name);
        yield new WriteEntry({ ...about, type: "SymbolicLink", linkpath });
      } else if (stats.isDirectory()) {
        yield new WriteEntry({ ...about, path: `${name}/`, type: "Directory" });
        for (const child of fs.readdirSync(path).sort()) {
          const [inner, innerName] = [join(path, child), `${name}/${child}`];
          if (!skips(inner)) yield* add(inner, innerName, innerName === "workspace/.state");
        }
      }
    } catch (error) {
      // A file may be deleted during the backup. A name that is not UTF-8 also gives ENOENT.
      if (errorCode(error) === "ENOENT" && !path.includes("\ufffd")) return;
      missed(`${path} is not in the backup. ${describeError(error)}`);
    }
  }

  async function* addFile(path: string, about: { path: string }): Entries {
    const text = rewrite(path);
    if (text !== undefined) return yield new WriteEntry(about, text);
    using cleanUp = new DisposableStack();
    let source = path;
    if (isDatabase(path)) {
      source = join(scratch, randomUUID());
      cleanUp.defer(() => fs.rmSync(source, { force: true }));
      await snapshot(path, source);
    }
    const descriptor = cleanUp.adopt(fs.openSync(source, "r"), fs.closeSync);
    const { size } = fs.fstatSync(descriptor);
    if (size <= MIB) yield new WriteEntry(about, fs.readFileSync(descriptor));
    else yield new WriteEntry({ ...about, size }, firstBytes(descriptor, size, path));
  }

  async function snapshot(path: string, copy: string): Promise<void> {
    const { DatabaseSync } = await import("node:sqlite");
    for (const ending of ["", "-wal", "-shm", "-journal"]) done.add(path + ending);
    using database = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
    database.prepare("VACUUM INTO ?").run(copy);
  }

  return { add, closing };
}

function isDatabase(path: string): boolean {
  return readStart(path, 16).toString("latin1") === "SQLite format 3\0";
}

/** A tar entry states its size first, so bytes appended to the file after that are left out. */
function* firstBytes(descriptor: number, size: number, path: string): Generator<Buffer> {
  for (let position = 0; position < size; ) {
    const piece = Buffer.allocUnsafe(Math.min(size - position, 64 * 1024));
    const length = fs.readSync(descriptor, piece, { position });
    if (length === 0) throw new Error(`${path} shrank as it was read. Run the backup again.`);
    position += length;
    yield piece.subarray(0, length);
  }
}
