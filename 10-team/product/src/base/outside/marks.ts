// Marks the files that a session wrote while it held outside text. A session that reads one later
// takes in outside text too. All processes append to one log, and a path's last line wins.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { fileCache } from "../../lib/file-cache.ts";
import { appendJsonLine, readJsonLines } from "../../lib/json-file.ts";

const VERSION = 1;
const line = z.object({ version: z.literal(VERSION), path: z.string(), marked: z.boolean() });

export type Marks = ReturnType<typeof fileMarks>;

export function fileMarks(workspace: string) {
  const file = join(workspace, ".state", "outside-files.jsonl");

  const read = fileCache(() => {
    const paths = new Set<string>();
    for (const { path, marked } of readJsonLines(file, line, VERSION)) {
      if (marked) paths.add(path);
      else paths.delete(path);
    }
    return paths;
  });

  /** Real paths. Some of the files may be gone. */
  const all = (): ReadonlySet<string> => (existsSync(file) ? read(file) : new Set());

  function set(path: string, marked: boolean): void {
    if (all().has(path) === marked) return;
    appendJsonLine(file, { version: VERSION, path, marked });
  }

  return { all, set };
}
