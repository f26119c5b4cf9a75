// Finds the files that may be sessions, under the path that was typed.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readConfig } from "../../config/config.ts";
import { folderSettings } from "../../config/folders.ts";
import { describeError } from "../../lib/errors.ts";
import { findEntry, resolvePath } from "../../lib/paths.ts";

export const INDEX = "index.jsonl";

export function candidatesIn(path: string, failed: (text: string) => void): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file or folder ${path}. Check the path.`);
  return stats.isDirectory() ? walk(historyIn(path) ?? path, failed) : [path];
}

/** If `folder` is a workspace, returns its history folder: no other .jsonl file there is a session. */
function historyIn(folder: string): string | undefined {
  const settings = z.looseObject({ history_path: folderSettings.history_path });
  const { history_path } = readConfig(folder, settings, { warn() {} });
  const history = resolvePath(folder, history_path);
  return findEntry(history, INDEX, "sessions") && history;
}

function walk(folder: string, failed: (text: string) => void): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return entry.name === "node_modules" ? [] : walk(path, failed);
      // A Mac leaves a `._name` beside each file that it copies to another kind of disk.
      return /^(?!\._).*\.jsonl$/i.test(entry.name) && entry.name !== INDEX ? path : [];
    });
  } catch (error) {
    failed(describeError(error));
    return [];
  }
}
