// Decides where to restore folders that were outside the workspace. A folder that now holds something
// else is never replaced.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, renameSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { configFiles } from "../../config/config.ts";
import { type ConfigChange, editConfig } from "../../config/edit-config.ts";
import { ancestorsOf, entriesOf, findEntry, resolvePath } from "../../lib/paths.ts";
import { isInside, isLink, realPath } from "../../lib/real-path.ts";
import type { Manifest } from "./format.ts";
import type { Target } from "./pending.ts";

/** `places` has a path for each folder that goes back outside. The rest move into the workspace. */
export async function placeOutside(
  unpacked: string,
  manifest: Manifest,
  { folders, named }: Target,
) {
  const { workspace } = folders;
  const inner = join(unpacked, "workspace");
  const own = Object.values(folders).map(realPath);
  const places: Record<string, string> = {};
  const notes: string[] = [];

  for (const [index, { path, linked, settings }] of manifest.outside.entries()) {
    const place = realPath(resolvePath(named, path));
    const isApart = !isInside(workspace, place) && !isInside(place, workspace);
    // From another workspace, a relative link would lead somewhere else.
    const isReached = !linked || manifest.workspace === workspace;
    if (isApart && isReached && (own.includes(place) || isFree(place))) {
      places[index] = place;
      notes.push(`The restore covers ${place} too.`);
      continue;
    }

    const config = findEntry(inner, ...configFiles(inner).map((file) => basename(file)));
    if (config && isLink(config)) {
      throw new Error(`Its config is a link, and names ${place}, which is in use. Move that away.`);
    }
    let name = (Object.keys(settings)[0] ?? "outside").replace("_path", "");
    while (lstatSync(join(inner, name), { throwIfNoEntry: false })) name += "-restored";
    mkdirSync(inner, { recursive: true });
    renameSync(join(unpacked, "outside", String(index)), join(inner, name));
    const changes = Object.entries(settings).map(
      ([key, within]): ConfigChange => [[key], posix.join(name, within)],
    );
    await editConfig(inner, changes);
    notes.push(
      `${place} is left alone. Its copy goes to ${join(workspace, name)}, and the config says so.`,
    );
  }
  return { places, notes };
}

function isFree(place: string): boolean {
  try {
    accessSync(ancestorsOf(place).find(existsSync) ?? place, constants.W_OK);
    return entriesOf(place).length === 0 && !lstatSync(place, { throwIfNoEntry: false })?.isFile();
  } catch {
    return false;
  }
}
