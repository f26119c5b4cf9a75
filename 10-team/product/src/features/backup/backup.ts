// The `backup` command: writes a workspace, and the folders moved out of it, to one archive.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Pack, WriteEntry } from "tar";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { folderSettings } from "../../config/folders.ts";
import { ownVersion } from "../../lib/installation.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { count, excerpt, MIB } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { CLOSING, MANIFEST, type Manifest, VERSION } from "./format.ts";
import {
  DATABASE,
  foldersIn,
  isWorkspace,
  nameOfSkipped,
  outsideFolders,
  partsOf,
  SAVED_WORK,
  stampOf,
  transientIn,
} from "./layout.ts";
import { packer } from "./pack.ts";
import { holdsSettings, isEnvFile, secretFiles, withoutKeys } from "./secrets.ts";

/** `target` is a new file, or a folder. Returns the exit code, which is 1 if anything was missed. */
export async function backUp(
  target: string,
  secrets: boolean,
  options: Options,
  terminal: Terminal,
) {
  const { config: written, env } = readSections(folderSettings, options, terminal);
  const folders = foldersIn(options.workspace, written);
  const { workspace } = folders;
  if (!isWorkspace(workspace)) {
    throw new Error(`There is no workspace at ${workspace}. Name the right one with -w.`);
  }
  const parts = await partsOf(options, terminal);
  const spareKeys = resolvePath(workspace, env.KEYS_FILE_PATH ?? "keys.json");
  const time = options.now();
  const file = fileFor(realPath(target), time);
  const outside = outsideFolders(folders, written);
  const withheld = secrets ? [] : secretFiles(workspace, spareKeys);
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
  const isTransient = transientIn(folders);
  const isSecret = (path: string) => withheld.includes(path) || (!secrets && isEnvFile(path));
  const database = join(workspace, DATABASE);
  const variables: string[] = [];
  let complete = true;
  function missed(text: string): void {
    complete = false;
    terminal.screen.warn(text);
  }
  const savedFolders = [workspace, ...outside.map(({ real }) => real)];
  const isUnsaved = (path: string) =>
    fs.existsSync(path) && !savedFolders.some((folder) => isInside(folder, realPath(path)));
  const elsewhere = [spareKeys, ...parts.flatMap((part) => part.folders ?? [])];
  const leftOut = new Set(elsewhere.filter(isUnsaved));
  const { add, closing } = packer({
    scratch,
    skips(path) {
      const name = isTransient(path) && nameOfSkipped(path, folders);
      if (name) leftOut.add(name);
      return isTransient(path) || isSecret(path) || path === workspace || path.startsWith(database);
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
    // The queues go first, so that every session or request they refer to is in the archive too.
    yield* add(database, "workspace/.state/server.db", true);
    yield* add(workspace, "workspace");
    for (const part of parts) aboutWork.push(...((await part.work?.save(work, missed)) ?? []));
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
    ...parts.map(({ note }) => note),
  ];
  terminal.screen.write(`${lines.filter(Boolean).join("\n")}\n`);
  return complete ? 0 : 1;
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
