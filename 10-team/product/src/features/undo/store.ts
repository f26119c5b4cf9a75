// What undo's parts share: the journal, the settings, and the paths of its files.

import { join } from "node:path";
import type { Limits } from "../../config/limits.ts";
import type { Env } from "../../lib/env.ts";
import { database } from "./database.ts";
import { processes } from "./processes.ts";
import type { Settings } from "./settings.ts";

export interface StoreOptions {
  /** Read at each use, since /reload may change it. */
  settings: Settings;
  env: Env;
  /** Returns a test for the real paths that no snapshot may hold. */
  hiding(): (path: string) => boolean;
  limits: Limits;
  now(): Date;
}

export type Store = Awaited<ReturnType<typeof openStore>>;

export async function openStore(root: string, options: StoreOptions) {
  return {
    ...options,
    transact: await database(join(root, "journal.db")),
    processes: await processes(join(root, "processes")),
    time: () => options.now().getTime(),
    snapshotFolder: (id: string) => join(root, "snapshots", `${id}.git`),
    /** The manifest from before a command. Its mtime is when the command was last seen running. */
    manifestFile: (command: string) => join(root, "commands", `${command}.json`),
  };
}
