// Opens the database that holds a workspace's sessions and queues.

import { VERSION } from "../../base/store/database.ts";
import type { Storage } from "../../base/store/storage.ts";
import { databaseIn } from "../../base/store/storage.ts";
import type { Options } from "../../cli/arguments.ts";
import type { SessionStore } from "../../core/session-store.ts";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { count } from "../../lib/text.ts";
import { type Database, database } from "./database.ts";
import { leftBehind, migrate, type Source } from "./migrate.ts";
import { notices } from "./notices.ts";
import { peers } from "./peers.ts";
import { type Duty, holdersOf } from "./roles.ts";
import { prepare } from "./schema.ts";
import { postgresSessions } from "./sessions.ts";
import type { Settings } from "./settings.ts";
import { postgresStore } from "./store.ts";
import { turnsIn } from "./turns.ts";

type Warn = (text: string) => void;

export async function openShared(
  options: Options,
  { url, turns_per_worker }: Required<Settings>,
  files: SessionStore,
  warn: Warn,
): Promise<Storage> {
  const duty = options.command === "server" ? (options.role ?? "both") : "none";
  const old = oldDatabaseIn(options.workspace);
  await using opened = new AsyncDisposableStack();
  const shared = await connect(url, duty, old, opened);

  /** Only a server gets the queues, so a plain chat can never take its work. */
  async function serving() {
    const store = await postgresStore(shared, options.now);
    opened.defer(store.close);
    const told = notices(shared);
    opened.defer(told.flush);
    if (duty !== "worker") await warnOfLeftWork(old, shared, warn);
    return {
      store,
      peers: peers({
        database: shared,
        notices: told,
        turns: turnsIn(shared),
        mostTurns: turns_per_worker,
        countWorkers: async () => (await holdersOf(await shared.up(), "workers")).length,
      }),
    };
  }

  const parts = duty === "none" ? undefined : await serving();
  const held = opened.move();
  return {
    ...parts,
    sessions: postgresSessions(shared, files),
    serverRuns: async () => (await holdersOf(await shared.up(), "gateway")).length > 0,
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

export async function migrateTo(url: string, options: Options, files: SessionStore, warn: Warn) {
  const old = oldDatabaseIn(options.workspace);
  await using opened = new AsyncDisposableStack();
  const shared = await connect(url, "migration", old, opened);
  const store = await postgresStore(shared, options.now);
  opened.defer(store.close);
  const sessions = postgresSessions(shared, files);
  return await migrate(old, files, { database: shared, store, sessions }, warn);
}

async function connect(url: string, duty: Duty, old: Source, opened: AsyncDisposableStack) {
  const shared = database(url, duty);
  opened.defer(shared.close);
  await shared.up();
  if (duty !== "none" && duty !== "worker") {
    // By this lock, `restore` and a server that still uses SQLite know of us, and we of them.
    const unlock = await tryLock(`${old.file}.lock`);
    if (!unlock) throw new Error("A server is already running on this workspace. Stop it first.");
    opened.defer(unlock);
  }
  await prepare(shared);
  return shared;
}

export function oldDatabaseIn(workspace: string): Source {
  return { file: databaseIn(workspace), version: VERSION };
}

async function warnOfLeftWork(old: Source, shared: Database, warn: Warn): Promise<void> {
  try {
    const left = await leftBehind(old, shared);
    const advice = "Stop every server, and run `brine storage migrate`.";
    if (left > 0) warn(`${count(left, "job")} in ${old.file} will not be done. ${advice}`);
  } catch (error) {
    warn(`Whether work is waiting in SQLite is not known. ${describeError(error)}`);
  }
}
