// A workspace's named collections. The list is kept in .state, where no tool can change it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { replaceFile } from "../../../lib/atomic.ts";
import { takingTurns } from "../../../lib/in-turn.ts";
import { parseJson } from "../../../lib/json.ts";
import { NAME } from "../../../lib/name.ts";
import { unknownName } from "../../../lib/nearest.ts";
import { resolvePath } from "../../../lib/paths.ts";
import { readJsonSettings, readJsonText } from "../../../lib/settings.ts";
import { excerpt } from "../../../lib/text.ts";
import { InboxError } from "./model.ts";

const VERSION = 1;
/** The workspace's own `approvals/`, where the agent's requests go. */
export const OWN = "default";

const stored = z.object({
  version: z.int().default(VERSION),
  default_collection: z.string().default(OWN),
  collections: z.record(z.string(), z.object({ path: z.string() })).default({}),
});
type Stored = z.infer<typeof stored>;

export function namedCollections(workspace: string, warn: (text: string) => void) {
  const file = join(workspace, ".state", "collections.json");

  function read(): Stored {
    if (!existsSync(file)) return stored.parse({});
    if (Object(parseJson(readJsonText(file))).version > VERSION) {
      throw new Error(`${file} was written by a newer ${NAME}, and is left as it is. Upgrade.`);
    }
    return readJsonSettings(file, stored, warn);
  }

  function list() {
    const { default_collection, collections } = read();
    const all = Object.entries({ ...collections, [OWN]: { path: "approvals" } });
    return all.map(([name, { path }]) => {
      return { name, path: resolvePath(workspace, path), default: name === default_collection };
    });
  }

  /** With no name, returns the default collection's folder. */
  function folderOf(name = read().default_collection): string {
    const all = list();
    const found = all.find((collection) => collection.name === name);
    if (found) return found.path;
    const names = all.map((collection) => collection.name);
    throw new InboxError("not_found", unknownName("collection", name, names));
  }

  function change(edit: (old: Stored) => Partial<Stored>): Promise<void> {
    return takingTurns(`${file}.lock`)(async () => {
      const old = read();
      replaceFile(file, `${JSON.stringify({ ...old, ...edit(old) }, null, 2)}\n`, 0o600);
    });
  }

  return {
    list,
    folderOf,

    /** `prepare` is given the folder first, and nothing is added if it throws. */
    async add(name: string, folder: string | undefined, prepare: (folder: string) => unknown) {
      if (name === OWN || !/^[a-z0-9][\w-]{0,63}$/i.test(name)) {
        const rule = `Use letters, digits, - and _, and not "${OWN}".`;
        throw new InboxError("invalid", `"${excerpt(name, 80)}" cannot name a collection. ${rule}`);
      }
      const known = list().find((collection) => collection.name === name);
      const path = folder ?? known?.path ?? `.state/collections/${name}`;
      await prepare(resolvePath(workspace, path));
      await change(({ collections }) => ({ collections: { ...collections, [name]: { path } } }));
    },

    async use(name: string): Promise<void> {
      folderOf(name);
      await change(() => ({ default_collection: name }));
    },
  };
}

export function foldersToBackUp(workspace: string): string[] {
  try {
    const collections = namedCollections(workspace, () => {}).list();
    return collections.map(({ path }) => path);
  } catch {
    // A list that cannot be read must not prevent a backup, which saves the file as it is.
    return [];
  }
}
