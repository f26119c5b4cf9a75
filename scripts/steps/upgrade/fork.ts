// Opens a fork, and refuses one whose files an upgrade could lose.

import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatOrigin, ORIGIN_FILE, type Origin, parseOrigin } from "../eject/origin.ts";
import { StepsError } from "../errors.ts";
import { isInside } from "../files.ts";
import { type CommittedFile, committedFiles, git, readBlob, records } from "../git.ts";
import { readManifest } from "../manifest.ts";

/** What `git merge --abort` runs. */
export const ABORT = "git reset --merge";
/** Every version of eject has made this file. */
const LAUNCHER = "bin/brine.js";

export interface Fork {
  folder: string;
  origin: Origin;
  /** Those of its last commit, by their path from the folder. */
  files: Map<string, CommittedFile>;
  /** A file's text in that commit. */
  read(path: string): string | undefined;
}

export function openFork(root: string, folder: string): Fork {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new StepsError(`${folder} is not a folder.`);
  }
  const looksEjected = [ORIGIN_FILE, LAUNCHER].some((path) => existsSync(join(folder, path)));
  if (isInside(realpathSync(root), realpathSync(folder)) || !looksEjected) {
    throw new StepsError(`${folder} is not a fork. Give the folder that \`steps eject\` made.`);
  }

  const files = committedFiles(folder);
  if (!files.has("package.json")) {
    throw new StepsError(
      `${folder} is not committed, so an upgrade could not be undone. There, run:
  git init && git add --all && git commit`,
    );
  }
  refuseUncommitted(folder);

  function read(path: string): string | undefined {
    const file = files.get(path);
    return file && String(readBlob(folder, file.blob));
  }
  const record = read(ORIGIN_FILE);
  const origin = record === undefined ? unrecordedOrigin(folder) : parseOrigin(record);
  return { folder, origin, files, read };
}

/** Writes and stages the record. */
export function recordOrigin({ folder }: Fork, origin: Origin): void {
  writeFileSync(join(folder, ORIGIN_FILE), formatOrigin(origin));
  git(folder, ["add", "--force", ORIGIN_FILE]);
}

/** The name comes from the command, which teams rename less often than the package. */
function unrecordedOrigin(folder: string): Origin {
  const { bin = {}, name } = readManifest(folder);
  const command = Object.keys(bin).find((key) => bin[key]?.endsWith(LAUNCHER));
  return { commit: null, uncommitted: false, name: command ?? String(name), without: [] };
}

function refuseUncommitted(folder: string): void {
  const status = (...words: string[]) =>
    records(git(folder, ["status", "--porcelain", "-z", "--no-renames", ...words]));
  // Changes anywhere in the repository count, since undoing the upgrade would undo them too.
  const lines = [...status("--untracked-files=no"), ...status("--untracked-files=normal", ".")];
  const paths = [...new Set(lines.map((line) => line.slice(3)))];
  if (paths.length === 0) return;

  // An upgrade stages the record when its merge is complete.
  if (status(ORIGIN_FILE).some((line) => /^[AM]/.test(line))) {
    throw new StepsError(
      `${folder} has an upgrade that is not committed. Finish and commit it, or undo it there with \`${ABORT}\`.`,
    );
  }
  throw new StepsError(
    `${folder} has uncommitted work. Commit or stash it, and retry.\n${listed(paths)}`,
  );
}

export function listed(paths: string[]): string {
  const shown = paths.length > 10 ? [...paths.slice(0, 9), `and ${paths.length - 9} more`] : paths;
  return shown.map((path) => `  ${path}`).join("\n");
}
