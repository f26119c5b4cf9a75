// Writes a file so that a reader, or a crash, finds all of it or none of it.
import { randomUUID } from "node:crypto";
import { constants, copyFileSync, linkSync, rmSync, writeFileSync } from "node:fs";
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

function publish(draft: string, file: string): void {
  try {
    linkSync(draft, file);
  } catch {
    // Not every file system has hard links. Like a link, this copy refuses to overwrite.
    copyFileSync(draft, file, constants.COPYFILE_EXCL);
  }
}

function draftBeside(file: string): string {
  return join(dirname(file), `.${randomUUID()}.tmp`);
}
