// Installs a package in a draft folder, and renames that into place only when it is complete.

import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { takingTurns } from "../../lib/in-turn.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Running } from "../../lib/run-program.ts";
import { removeFolder, swapFolder } from "../../lib/swap-folder.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { contentsOf, KINDS, readManifest } from "./contents.ts";
import { archiveFromGit } from "./git.ts";
import {
  folderOf,
  type Package,
  packagesFolder,
  RECORD,
  VERSION,
  warningsOf,
} from "./installed.ts";
import { addDependencies, archiveFromNpm } from "./npm.ts";
import { isScript, isTarball, type Source } from "./source.ts";
import { copy, unpack } from "./unpack.ts";

export interface InstallContext extends Running {
  workspace: string;
  warn(text: string): void;
}

/** Wraps every change to installed packages or their lists. Also removes drafts left by a crash. */
export function changingPackages<Result>(
  workspace: string,
  terminal: Terminal,
  work: (context: InstallContext) => Promise<Result>,
): Promise<Result> {
  const packages = packagesFolder(workspace);
  return terminal.untilInterrupted((signal) =>
    takingTurns(`${packages}.lock`)(() => {
      const drafts = entriesOf(packages).filter((name) => name.endsWith(".new"));
      for (const name of drafts) removeFolder(join(packages, name));
      // git and npm get the real environment, without the secrets in .env.
      return work({ workspace, env: terminal.host.env, signal, warn: terminal.screen.warn });
    }),
  );
}

/** Returns the package's version, and the kinds of resource that it has. */
export async function install(pkg: Package, context: InstallContext): Promise<string> {
  const { source } = pkg;
  const target = folderOf(context.workspace, pkg);
  const draft = `${target}.new`;
  const [own, scratch] = [join(draft, "package"), join(draft, "download")];
  try {
    mkdirSync(scratch, { recursive: true });
    const commit = await download(source, own, scratch, context);
    removeFolder(scratch);
    const contents = contentsOf(own, warningsOf(pkg, context.warn));
    const isFolder = source.kind === "path" && statSync(source.place).isDirectory();
    await addDependencies(draft, own, isFolder ? source.place : own, context);

    const revision = commit ?? readManifest(own).version ?? "no version";
    const record = JSON.stringify({ version: VERSION, revision });
    writeFileSync(join(draft, RECORD), record, { flush: true });
    if (context.signal.aborted) throw new Error("It was stopped.");
    swapFolder(draft, target, `${target}.old`);
    return `${revision}: ${KINDS.filter((kind) => contents[kind].length > 0).join(", ")}`;
  } finally {
    removeFolder(draft);
  }
}

export function uninstall(workspace: string, pkg: Package): void {
  const target = folderOf(workspace, pkg);
  removeFolder(`${target}.old`);
  if (!existsSync(target)) return;
  // Rename first, so that a half-deleted copy never looks installed.
  swapFolder(target, `${target}.new`, `${target}.old`);
  removeFolder(`${target}.new`);
}

/** Returns the commit, if it comes from git. */
async function download(source: Source, own: string, scratch: string, context: Running) {
  const { kind, place } = source;
  if (kind === "git") {
    const file = join(scratch, "package.tar");
    const commit = await archiveFromGit(source, scratch, file, context);
    await unpack(file, own);
    return commit;
  }
  if (kind !== "path") await unpack(await archiveFromNpm(source, scratch, context), own);
  else if (!existsSync(place)) throw new Error(nothingAt(place));
  else if (statSync(place).isDirectory() || isScript(place)) copy(place, own);
  else if (isTarball(place)) await unpack(place, own);
  else throw new Error("A file must be a .tgz archive, or an extension in .ts or .js.");
  return undefined;
}

export function nothingAt(path: string): string {
  return `There is nothing at ${path}. For a package on npm, write npm: before its name.`;
}
