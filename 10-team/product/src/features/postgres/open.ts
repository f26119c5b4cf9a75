// Opens the database that holds a workspace's sessions and queues.

import { databaseIn, type Storage, type UsualStorage } from "../../base/store/storage.ts";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { COMMAND } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import { type Database, database } from "./database.ts";
import { countUnmigrated, migrate } from "./migrate.ts";
import { notices } from "./notices.ts";
import { peers } from "./peers.ts";
import type { ProcessRole } from "./roles.ts";
import { prepare } from "./schema.ts";
import { postgresSessions } from "./sessions.ts";
import type { Settings } from "./settings.ts";
import { postgresStore } from "./store.ts";

export async function openShared(
  { url, turns_per_worker }: Required<Settings>,
  { options, files, warn }: UsualStorage,
): Promise<Storage> {
  const role = options.command === "server" ? (options.role ?? "both") : "none";
  const old = databaseIn(options.workspace);
  await using opened = new AsyncDisposableStack();
  const shared = await connect(url, role, old, opened);

  const storage: Omit<Storage, keyof AsyncDisposable> = {
    sessions: postgresSessions(shared, files),
    serverRuns: async () => (await shared.count("gateway")) > 0,
  };
  // Only a server gets the queues, so that a plain chat can never take its work.
  if (role !== "none") {
    storage.store = await postgresStore(shared, options.now);
    opened.defer(storage.store.close);
    const bus = notices(shared);
    opened.defer(bus.flush);
    if (role !== "worker") await warnOfLeftWork(old, shared, warn);
    storage.peers = peers(shared, bus, turns_per_worker);
  }
  const held = opened.move();
  return { ...storage, [Symbol.asyncDispose]: () => held.disposeAsync() };
}

export async function migrateTo(url: string, usual: UsualStorage) {
  const { options, files } = usual;
  const old = databaseIn(options.workspace);
  await using opened = new AsyncDisposableStack();
  const shared = await connect(url, "migration", old, opened);
  const store = await postgresStore(shared, options.now);
  opened.defer(store.close);
  const sessions = postgresSessions(shared, files);
  return await migrate(old, { database: shared, store, sessions }, usual);
}

async function connect(url: string, role: ProcessRole, old: string, opened: AsyncDisposableStack) {
  const shared = database(url, role);
  opened.defer(shared.close);
  await shared.up();
  if (role !== "none" && role !== "worker") {
    // SQLite's lock. It keeps out a server that still uses SQLite, and anything that replaces the
    // files.
    const unlock = await tryLock(`${old}.lock`);
    if (!unlock) throw new Error("A server is already running on this workspace. Stop it first.");
    opened.defer(unlock);
  }
  await prepare(shared);
  return shared;
}

async function warnOfLeftWork(
  old: string,
  shared: Database,
  warn: UsualStorage["warn"],
): Promise<void> {
  try {
    const left = await countUnmigrated(old, shared);
    const advice = `Stop every server, and run \`${COMMAND} storage migrate\`.`;
    if (left > 0) warn(`${count(left, "job")} in ${old} will not be done. ${advice}`);
  } catch (error) {
    warn(`Whether work is waiting in SQLite is not known. ${describeError(error)}`);
  }
}
