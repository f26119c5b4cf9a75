// Chooses where sessions and queues are kept: in the workspace, unless a feature offers another place.

import { join } from "node:path";
import * as z from "zod";
import type { Incoming } from "../../../../src/core/inbox.ts";
import type { Store } from "../../../../src/core/queue.ts";
import type { Options } from "../../cli/arguments.ts";
import type {} from "../../core/followers.ts";
import type { Outbox, Outgoing } from "../../core/outbox.ts";
import type { SessionStore } from "../../core/session-store.ts";
import type { Hooks } from "../../engine/combine.ts";
import { live } from "../../lib/live.ts";
import { tryLock } from "../../lib/lock.ts";
import { NAME } from "../../lib/name.ts";
import type { Peers } from "../../server/peers.ts";
import type { Definition } from "../definition.ts";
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

const NO_FEATURE = `needs a feature that this ${NAME} lacks. Restore that feature, or remove this`;

/** The config sections of the features that offer storage. */
export function storageSections(definitions: Definition[]): object {
  // If no feature takes `storage`, ignoring it would silently put the data in the workspace instead.
  const refused = { storage: z.never({ error: NO_FEATURE }).optional() };
  return Object.assign(refused, ...definitions.map((each) => each.storage && each.settings));
}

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

export function queuesIn(store: Store, hooks: () => Hooks) {
  const own = store.queue<Incoming>("inbox");
  // A feature that starts later may replace the inbox of a plain chat.
  const inbox = live(() => hooks().all("localQueues")[0]?.inbox ?? own);

  const outbox = store.queue<Outgoing>("outbox");
  const add: Outbox["add"] = async (job, most) => {
    const outcome = await outbox.add(job, most);
    if (outcome !== "stored") return outcome;
    // The hooks run again at delivery, which reports any error and retries.
    for (const posted of hooks().all("posted")) await posted(job).catch(() => {});
    return outcome;
  };
  return { inbox, outbox: { ...outbox, add } };
}
