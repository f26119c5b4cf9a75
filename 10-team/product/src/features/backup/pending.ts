// Replaces the workspace with an unpacked backup, once no server or chat is using the workspace.

import { existsSync, globSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { BackupPart } from "../../base/definition.ts";
import { openDatabase } from "../../base/store/database.ts";
import { ownerClock } from "../../base/time/owner.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { type Folders, folderSettings } from "../../config/folders.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { readJsonFile } from "../../lib/json-file.ts";
import { tryLock } from "../../lib/lock.ts";
import { NAME } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import {
  DATABASE,
  foldersIn,
  PENDING,
  partsOf,
  QUEUE_FILES,
  REPLACED,
  SAVED_WORK,
  stampOf,
  transientIn,
} from "./layout.ts";
import { cancelQueuedWork } from "./queues.ts";
import { swapAll } from "./swap.ts";

const PLAN = "plan.json";
const stored = z.object({
  version: z.literal(1),
  created: z.string(),
  keepQueues: z.boolean(),
  /** Where each folder under `outside/` goes. */
  places: z.record(z.string(), z.string()),
  /** Paths that stay as they are: the archive itself, and the secrets that it lacks. */
  kept: z.array(z.string()),
  /** Where the old files go. Once this is set, files may have been moved. */
  aside: z.string().optional(),
});
type Plan = z.infer<typeof stored>;

export interface Target {
  /** The folders before the restore. */
  folders: Folders;
  /** The workspace's path with links unresolved. Paths in the config are relative to this. */
  named: string;
  parts: BackupPart[];
  now(): Date;
  showTime(iso: string): string;
}

export async function targetOf(options: Options, terminal: Terminal): Promise<Target> {
  let written = z.object(folderSettings).parse({});
  try {
    written = readSections(folderSettings, options, terminal).config;
  } catch {
    // A broken config may be the reason for the restore.
  }
  const { workspace: named, now } = options;
  return {
    folders: foldersIn(named, written),
    named,
    parts: await partsOf(options, terminal),
    now,
    showTime: ownerClock(options, terminal),
  };
}

/** Replaces any restore that is waiting. Without `next`, only cancels it. */
export function setPending(workspace: string, next?: { unpacked: string; plan: Plan }) {
  const pending = join(workspace, PENDING);
  return withLock(workspace, async () => {
    if (planIn(pending)?.aside) {
      throw new Error(
        "An earlier restore was cut off half way. Finish it with `restore --finish`.",
      );
    }
    discard(pending);
    if (!next) return;
    replaceFile(join(next.unpacked, PLAN), JSON.stringify(next.plan), 0o600);
    renameSync(next.unpacked, pending);
  });
}

/** Applies the waiting restore, unless the workspace is in use. */
export function applyPending(target: Target): Promise<{ done: boolean; report: string }> {
  const { workspace, history_path } = target.folders;
  const pending = join(workspace, PENDING);
  return withLock(workspace, async () => {
    if (!existsSync(pending)) return { done: true, report: "No restore is waiting." };
    const plan = planIn(pending);
    if (!plan) throw new Error(`${pending} cannot be read. Drop it with \`restore --cancel\`.`);

    const unlock = await tryLock(join(workspace, `${DATABASE}.lock`));
    using _locked = { [Symbol.dispose]: () => unlock?.() };
    const user = unlock ? (await hasOpenSession(history_path)) && "chat" : "server";
    if (!user) return { done: true, report: await apply(plan, pending, target) };
    const report =
      `The backup of ${target.showTime(plan.created)} is checked and waiting, as a ${user} is using ` +
      `this workspace. Stop that: the backup is put in place when ${NAME} next starts, or by ` +
      "`restore --finish`. To call it off, use `restore --cancel`.";
    return { done: false, report };
  });
}

async function apply(plan: Plan, pending: string, target: Target): Promise<string> {
  const { workspace } = target.folders;
  const incoming = join(pending, "workspace");
  const lines = [`Restored the backup of ${target.showTime(plan.created)} to ${workspace}.`];
  const queues = globSync(QUEUE_FILES, { cwd: incoming });
  for (const file of plan.aside || plan.keepQueues ? [] : queues) {
    const database = await openDatabase(join(incoming, file));
    using _open = { [Symbol.dispose]: database.close };
    lines.push(...cancelQueuedWork(database, target.now()));
  }

  const aside = plan.aside ?? unused(join(workspace, REPLACED, stampOf(target.now())));
  replaceFile(join(pending, PLAN), JSON.stringify({ ...plan, aside }));
  const stateFolder = join(workspace, ".state");
  function swapFor(name: string, folder: string) {
    return { folder, incoming: join(pending, name), aside: join(aside, name) };
  }
  const swaps = [swapFor("workspace", workspace), swapFor("workspace/.state", stateFolder)];
  for (const [index, place] of Object.entries(plan.places))
    swaps.push(swapFor(`outside/${index}`, place));
  const kept = [...plan.kept, stateFolder];
  const isTransient = transientIn(target.folders);
  try {
    swapAll(swaps, join(pending, "cleared"), (path) => kept.includes(path) || isTransient(path));
  } catch (cause) {
    // The cause may be permanent, so drop the restore rather than fail at every start.
    const isAsItWas = !plan.aside && swaps.every((swap) => holdsOnlyState(swap.aside));
    if (isAsItWas) discard(pending);
    const state = isAsItWas ? "Nothing has changed." : "Fix that, and use `restore --finish`.";
    const problem = `The backup could not be put in place. ${describeError(cause)}`;
    throw new Error(`${problem} ${state}`, { cause });
  }
  for (const { work } of target.parts)
    lines.push(...((await work?.restore(join(workspace, SAVED_WORK))) ?? []));
  discard(pending);
  if (existsSync(aside)) lines.push(`What it replaced is in ${aside}.`);
  return lines.join("\n");
}

async function hasOpenSession(history: string): Promise<boolean> {
  for (const name of entriesOf(join(history, ".locks"))) {
    const unlock = await tryLock(join(history, ".locks", name)).catch(() => () => {});
    if (!unlock) return true;
    unlock();
  }
  return false;
}

function holdsOnlyState(folder: string): boolean {
  return entriesOf(folder).every((name) => name === ".state");
}

function planIn(pending: string): Plan | undefined {
  return stored.safeParse(readJsonFile(join(pending, PLAN))).data;
}

/** Renamed first, so that a crash cannot leave half of it looking like a restore. */
function discard(pending: string): void {
  rmSync(`${pending}-over`, { recursive: true, force: true });
  if (existsSync(pending)) renameSync(pending, `${pending}-over`);
  rmSync(`${pending}-over`, { recursive: true, force: true });
}

function unused(path: string): string {
  return existsSync(path) ? unused(`${path}+`) : path;
}

function withLock<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
  return takingTurns(join(workspace, `${PENDING}.lock`))(work);
}
