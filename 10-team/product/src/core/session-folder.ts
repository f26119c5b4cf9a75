// Which stored sessions belong to a working folder.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPath } from "../lib/real-path.ts";
import type { SessionStore, Summary } from "./session-store.ts";

/** Returns a test of whether a folder is `cwd`, following symbolic links. */
export function sameFolderAs(cwd: string): (folder: string) => boolean {
  const real = realPath(cwd);
  const known = new Map([["", false]]);
  return (folder) => {
    const isSame = known.get(folder) ?? (existsSync(folder) && realPath(folder) === real);
    known.set(folder, isSame);
    return isSame;
  };
}

/**
 * What `--continue` takes: the latest chat that began in `cwd`. Chat apps', jobs' and helpers'
 * sessions are skipped. If there is none, it takes the latest that belongs to no project.
 */
export async function latestIn(
  store: Pick<SessionStore, "list">,
  { cwd, workspace, agent }: { cwd: string; workspace: string; agent?: string },
): Promise<string | undefined> {
  const isHere = sameFolderAs(cwd);
  const isInWorkspace = isHere(join(workspace, "files"));
  let withoutProject: Summary | undefined;
  for await (const each of store.list()) {
    if (each.source || (agent && each.agent.toLowerCase() !== agent.toLowerCase())) continue;
    if (isHere(each.cwd)) return each.id;
    if (each.cwd === "" || (isInWorkspace && isNoProject(each.cwd))) withoutProject ??= each;
  }
  return withoutProject?.id;
}

/** The folder is gone, or is the `files/` of a workspace that this one was copied from. */
function isNoProject(folder: string): boolean {
  if (!existsSync(folder)) return true;
  return basename(folder) === "files" && existsSync(join(dirname(folder), ".state"));
}
