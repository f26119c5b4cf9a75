// Atomic file writes: a reader, or a restart after a crash, never sees a partly written file.
import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  linkSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "./errors.ts";

/** Creates a private file, unless one is there already: another process may have been quicker. */
export function createFile(file: string, content: string | Buffer): void {
  const draft = draftBeside(file);
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    publish(draft, file);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Replaces a file, keeping its mode and owner. Resolve symlinks first, or the link is replaced. */
export function replaceFile(file: string, content: string | Buffer, newMode = 0o666): void {
  using draft = draftOf(file, content, newMode);
  renameSync(draft.path, file);
}

/** Writes the new content to a temporary file, which is removed unless the caller renames it. */
export function draftOf(file: string, content: string | Buffer, newMode = 0o666) {
  const old = statSync(file, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(`${file} is not an ordinary file. Use another name.`);
  // A rename needs write access only to the folder, so check that the file itself is writable.
  if (old) accessSync(file, constants.W_OK);

  const path = draftBeside(file);
  const discard = () => rmSync(path, { force: true });
  try {
    writeFileSync(path, content, { mode: old ? 0o600 : newMode, flush: true });
    if (old && process.getuid?.() === 0) chownSync(path, old.uid, old.gid);
    if (old) chmodSync(path, old.mode);
    return { path, [Symbol.dispose]: discard };
  } catch (error) {
    discard();
    throw error;
  }
}

function publish(draft: string, file: string): void {
  try {
    linkSync(draft, file);
  } catch {
    // Not every file system has hard links. Like a link, this copy refuses to overwrite.
    copyFileSync(draft, file, constants.COPYFILE_EXCL);
  }
}

export function draftBeside(file: string): string {
  return join(dirname(file), `.${randomUUID()}.tmp`);
}

export function isDraft(name: string): boolean {
  return /^\.[\da-f-]{36}\.tmp$/.test(name);
}
