// The two files that `init` changes: the config, and .env.
import { chmodSync, copyFileSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findConfig } from "../../config/config.ts";
import { editConfig } from "../../config/edit-config.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { findEntry } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { parseYaml } from "../../lib/yaml.ts";
import type { Draft } from "./draft.ts";
import { withVariables } from "./env-file.ts";

export function writtenConfig(workspace: string): unknown {
  const file = findConfig(workspace);
  return file && parseYaml(readTextFile(file), file).data;
}

/** Applies the draft to a temporary copy of the config, and calls `read` with its folder. */
export async function dryRun<Read>(workspace: string, draft: Draft, read: (at: string) => Read) {
  // Throws if a secret cannot be saved.
  envWith(workspace, draft);
  using copy = mkdtempDisposableSync(join(tmpdir(), "brine-init-"));
  const file = findConfig(workspace);
  try {
    if (file) copyFileSync(file, join(copy.path, basename(file)));
    if (draft.changes().length > 0) await editConfig(copy.path, draft.changes());
    return read(copy.path);
  } catch (cause) {
    throw new Error(describeError(cause).replaceAll(copy.path, workspace), { cause });
  }
}

/** The secrets go first, since the config may name them. */
export async function save(workspace: string, draft: Draft): Promise<void> {
  if (Object.keys(draft.variables).length > 0) {
    await takingTurns(join(workspace, ".state", "config.lock"))(async () => {
      const found = findEntry(workspace, ".env");
      const file = realPath(found ?? join(workspace, ".env"));
      // The new file takes the old one's mode.
      if (found) chmodSync(file, 0o600);
      replaceFile(file, envWith(workspace, draft), 0o600);
    });
  }
  if (draft.changes().length > 0) await editConfig(workspace, draft.changes());
}

function envWith(workspace: string, { variables }: Draft): string {
  const file = Object.keys(variables).length > 0 && findEntry(workspace, ".env");
  return withVariables(file ? readTextFile(file) : "", variables);
}
