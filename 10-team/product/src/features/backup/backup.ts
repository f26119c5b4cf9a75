// The `backup` command: writes a workspace, and the folders moved out of it, to one archive.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Pack, WriteEntry } from "tar";
import type { BackupPart } from "../../base/definition.ts";
import { ownVersion } from "../../lib/installation.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { count, excerpt, MIB } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { CLOSING, MANIFEST, type Manifest, VERSION } from "./format.ts";
import {
  DATABASE,
  foldersIn,
  isWorkspace,
  nameOfSkipped,
  outsideFolders,
  passingIn,
  SAVED_WORK,
  stampOf,
  type Written,
} from "./layout.ts";
import { packer } from "./pack.ts";
import { holdsSettings, isEnvFile, secretFiles, withoutKeys } from "./secrets.ts";

interface Options {
  workspace: string;
  written: Written;
  secrets: boolean;
  spareKeys: string;
  parts: BackupPart[];
  now(): Date;
  warn(text: string): void;
}

/** `target` is a file that is not there yet, or a folder. */
export async function backUp(target: string, options: Options) {
  const { written, secrets } = options;
  const folders = foldersIn(options.workspace, written);
  const { workspace } = folders;
  if (!isWorkspace(workspace)) {
    throw new Error(`There is no workspace at ${workspace}. Name the right one with -w.`);
  }
  const time = options.now();
  const file = fileFor(realPath(target), time);
  const outside = outsideFolders(folders, written);
  const withheld = secrets ? [] : secretFiles(workspace, options.spareKeys);
  const manifest: Manifest = {
    format: "brine-backup",
    version: VERSION,
    brine: ownVersion(),
    created: time.toISOString(),
    workspace,
    secrets,
    withheld: withheld.map((path) => relative(workspace, path).replaceAll("\\", "/")),
    outside: outside.map(({ real: _real, ...rest }) => rest),
  };

  const scratch = join(dirname(file), `.${randomUUID()}.tmp`);
  const isPassing = passingIn(folders);
  const isSecret = (path: string) => withheld.includes(path) || (!secrets && isEnvFile(path));
  const database = join(workspace, DATABASE);
  const variables: string[] = [];
  let complete = true;
  function missed(text: string): void {
    complete = false;
    options.warn(text);
  }
  const savedFolders = [workspace, ...outside.map(({ real }) => real)];
  const isUnsaved = (path: string) =>
    fs.existsSync(path) && !savedFolders.some((folder) => isInside(folder, realPath(path)));
  const leftOut = new Set(
    [options.spareKeys, ...options.parts.flatMap((part) => part.folders ?? [])].filter(isUnsaved),
  );
  const { add, closing } = packer({
    scratch,
    skips(path) {
      const name = isPassing(path) && nameOfSkipped(path, folders);
      if (name) leftOut.add(name);
      return isPassing(path) || isSecret(path) || path === workspace || path.startsWith(database);
    },
    rewrite: (path) =>
      !secrets && holdsSettings(path)
        ? withoutKeys(path, readTextFile(path), variables)
        : undefined,
    missed,
  });
  const work = join(scratch, "work");
  const aboutWork: string[] = [];

  const record = (path: string, value: unknown) =>
    new WriteEntry({ path, mode: 0o600, mtime: time }, `${JSON.stringify(value, null, 2)}\n`);
  async function* entries() {
    yield record(MANIFEST, manifest);
    // First, since a session or a request is always on disk before the queues name it.
    yield* add(database, "workspace/.state/server.db", fs.statSync);
    yield* add(workspace, "workspace");
    for (const part of options.parts)
      aboutWork.push(...((await part.work?.save(work, missed)) ?? []));
    yield* add(work, `workspace/${SAVED_WORK}`);
    for (const [index, { real }] of outside.entries()) yield* add(real, `outside/${index}`);
    yield record(CLOSING, closing);
  }

  fs.mkdirSync(scratch, { mode: 0o700 });
  try {
    const draft = join(scratch, "archive");
    const output = fs.createWriteStream(draft, { mode: 0o600, flush: true });
    await pipeline(new Pack().add(entries()).end(), createGzip(), output);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }

  const size = `${(fs.statSync(file).size / MIB).toFixed(1)} MiB`;
  const { files, outward } = closing;
  const lines = [
    `Saved ${count(files, "file")} in ${file} (${size}).`,
    ...outside.map(({ real }) => `That includes ${real}.`),
    ...aboutWork,
    leftOut.size > 0 && `Left out: ${[...leftOut].join("; ")}.`,
    outward.length > 0 &&
      `Links are saved as links, and ${outward.length} lead out: ${excerpt(outward.join(", "), 300)}`,
    secrets
      ? "It holds your keys and conversations, so keep it private. --no-secrets leaves the keys out."
      : "Keys and logins are left out. It still holds your conversations, so keep it private.",
    variables.length > 0 && `After a restore, set these in .env: ${variables.join(", ")}`,
  ];
  return { report: lines.filter(Boolean).join("\n"), complete };
}

function fileFor(target: string, time: Date): string {
  const isFolder = (path: string) => fs.statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder(target) ? join(target, `brine-backup-${stampOf(time)}.tar.gz`) : target;
  if (fs.existsSync(file))
    throw new Error(`${file} is there already. Give the backup another name.`);
  if (!isFolder(dirname(file)))
    throw new Error(`There is no folder ${dirname(file)}. Create it first.`);
  return file;
}
