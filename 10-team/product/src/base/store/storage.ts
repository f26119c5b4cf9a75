// Chooses where sessions and queues are kept: in the workspace, unless a feature offers another place.

import { join } from "node:path";
import type { Store } from "../../../../src/core/queue.ts";
import type { Options } from "../../cli/arguments.ts";
import type { SessionStore } from "../../core/session-store.ts";
import { tryLock } from "../../lib/lock.ts";
import type { Peers } from "../../server/peers.ts";
import { sqliteStore } from "./index.ts";

export interface Storage extends AsyncDisposable {
  sessions: SessionStore;
  /** Absent if the queues are to be in SQLite, as usual. */
  store?: Store;
  /** The other servers that share it. */
  peers?: Peers;
  /** Whether any server runs on it. */
  serverRuns(): Promise<boolean>;
}

export interface UsualStorage {
  options: Options;
  /** The sessions in the workspace's own files. */
  files: SessionStore;
  warn(text: string): void;
}

export const databaseIn = (workspace: string) => join(workspace, ".state", "server.db");

export async function openStorage(config: unknown, usual: UsualStorage): Promise<Storage> {
  const { definitions, command, workspace } = usual.options;
  for (const definition of definitions) {
    const offered = await definition.storage?.(config, usual);
    if (offered) return offered;
  }
  async function serverRuns(): Promise<boolean> {
    if (command === "server") return true;
    const unlock = await tryLock(`${databaseIn(workspace)}.lock`);
    unlock?.();
    return !unlock;
  }
  return { sessions: usual.files, serverRuns, async [Symbol.asyncDispose]() {} };
}

/** Only a server's queues are on disk, so that a plain chat can never take its work. */
export async function openStore(storage: Storage, options: Options): Promise<Store> {
  const file = options.command === "server" ? databaseIn(options.workspace) : undefined;
  return storage.store ?? (await sqliteStore(file, options));
}
