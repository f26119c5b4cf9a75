// Builds a package's copy to one side, and puts it in place only when it is whole.
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { takingTurns } from "../../lib/in-turn.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Running } from "../../lib/run-program.ts";
import { removeFolder, swapFolder } from "../../lib/swap-folder.ts";
import { contentsOf, KINDS, readManifest } from "./contents.ts";
import { archiveFromGit } from "./git.ts";
import { addDependencies, archiveFromNpm } from "./npm.ts";
import { RECORD, shelfOf, slotOf, VERSION, type Wanted } from "./shelf.ts";
import { isScript, isTarball, type Source } from "./source.ts";
import { copy, unpack } from "./unpack.ts";

export interface Installing extends Running {
  workspace: string;
  warn(text: string): void;
}

/** Everything that changes the shelf, or a list of packages, is done inside this. */
export function alone<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
  const shelf = shelfOf(workspace);
  return takingTurns(`${shelf}.lock`)(() => {
    const drafts = entriesOf(shelf).filter((name) => name.endsWith(".new"));
    for (const name of drafts) removeFolder(join(shelf, name));
    return work();
  });
}

/** Returns its version, and the kinds of thing that it brings. */
export async function install(wanted: Wanted, how: Installing): Promise<string> {
  const { source } = wanted;
  const slot = slotOf(how.workspace, wanted);
  const draft = `${slot}.new`;
  const [own, scratch] = [join(draft, "package"), join(draft, "download")];
  try {
    mkdirSync(scratch, { recursive: true });
    const commit = await download(source, own, scratch, how);
    removeFolder(scratch);
    const contents = contentsOf(own, (text) => how.warn(`${wanted.written}: ${text}`));
    const isFolder = source.kind === "path" && statSync(source.place).isDirectory();
    await addDependencies(draft, own, isFolder ? source.place : own, how);

    const revision = commit ?? readManifest(own).version ?? "no version";
    const record = JSON.stringify({ version: VERSION, revision });
    writeFileSync(join(draft, RECORD), record, { flush: true });
    if (how.signal.aborted) throw new Error("It was stopped.");
    swapFolder(draft, slot, `${slot}.old`);
    return `${revision}: ${KINDS.filter((kind) => contents[kind].length > 0).join(", ")}`;
  } finally {
    removeFolder(draft);
  }
}

export function uninstall(workspace: string, wanted: Wanted): void {
  const slot = slotOf(workspace, wanted);
  removeFolder(`${slot}.old`);
  if (!existsSync(slot)) return;
  // Half of a copy must not pass for an installed one.
  swapFolder(slot, `${slot}.new`, `${slot}.old`);
  removeFolder(`${slot}.new`);
}

/** Returns the commit, if it comes from git. */
async function download(source: Source, own: string, scratch: string, how: Running) {
  const { kind, place } = source;
  if (kind === "git") {
    const file = join(scratch, "package.tar");
    const commit = await archiveFromGit(source, scratch, file, how);
    await unpack(file, own);
    return commit;
  }
  if (kind !== "path") await unpack(await archiveFromNpm(source, scratch, how), own);
  else if (!existsSync(place)) throw new Error(nothingAt(place));
  else if (statSync(place).isDirectory() || isScript(place)) copy(place, own);
  else if (isTarball(place)) await unpack(place, own);
  else throw new Error("A file must be a .tgz archive, or an extension in .ts or .js.");
  return undefined;
}

export function nothingAt(path: string): string {
  return `There is nothing at ${path}. For a package on npm, write npm: before its name.`;
}
