// Puts an unpacked backup in the workspace's place, once no server or chat is using that.

import { existsSync, globSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { BackupPart } from "../../base/definition.ts";
import type { Database } from "../../base/store/database.ts";
import type { Folders } from "../../config/folders.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { parseJson } from "../../lib/json.ts";
import { tryLock } from "../../lib/lock.ts";
import { entriesOf } from "../../lib/paths.ts";
import { localTime } from "../../lib/text.ts";
import { DATABASE, PENDING, passingIn, REPLACED, SAVED_WORK, stampOf } from "./layout.ts";
import { setWorkAside } from "./queues.ts";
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
  /** As they are before the restore. */
  folders: Folders;
  /** The workspace as it was typed, which is where a path in the config starts from. */
  named: string;
  openDatabase(file: string): Promise<Database>;
  parts: BackupPart[];
  now(): Date;
}

/** Takes the place of any restore that was waiting. With nothing, only calls that one off. */
export function setPending(workspace: string, next?: { unpacked: string; plan: Plan }) {
  const pending = join(workspace, PENDING);
  return inTurn(workspace, async () => {
    if (existsSync(pending) && planIn(pending)?.aside) {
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

/** Returns what to tell the person, and whether the restore is over. */
export function applyPending(target: Target): Promise<{ done: boolean; report: string }> {
  const { workspace, history_path } = target.folders;
  const pending = join(workspace, PENDING);
  return inTurn(workspace, async () => {
    if (!existsSync(pending)) return { done: true, report: "No restore is waiting." };
    const plan = planIn(pending);
    if (!plan) throw new Error(`${pending} cannot be read. Drop it with \`restore --cancel\`.`);

    const unlock = await tryLock(join(workspace, `${DATABASE}.lock`));
    try {
      const user = unlock ? (await hasOpenSession(history_path)) && "chat" : "server";
      if (!user) return { done: true, report: await apply(plan, pending, target) };
      const report =
        `The backup of ${localTime(plan.created)} is checked and waiting, as a ${user} is using ` +
        "this workspace. Stop that: the backup is put in place when Brine next starts, or by " +
        "`restore --finish`. To call it off, use `restore --cancel`.";
      return { done: false, report };
    } finally {
      unlock?.();
    }
  });
}

async function apply(plan: Plan, pending: string, target: Target): Promise<string> {
  const { workspace } = target.folders;
  const incoming = join(pending, "workspace");
  const lines = [`Restored the backup of ${localTime(plan.created)} to ${workspace}.`];
  const queues = [DATABASE, ...globSync(".state/teams/*.db", { cwd: incoming })].filter((file) =>
    existsSync(join(incoming, file)),
  );
  for (const file of plan.aside || plan.keepQueues ? [] : queues) {
    const database = await target.openDatabase(join(incoming, file));
    using _open = { [Symbol.dispose]: database.close };
    lines.push(...setWorkAside(database, target.now()));
  }

  const aside = plan.aside ?? unused(join(workspace, REPLACED, stampOf(target.now())));
  replaceFile(join(pending, PLAN), JSON.stringify({ ...plan, aside }));
  const places = [
    ["workspace", workspace],
    ["workspace/.state", join(workspace, ".state")],
    ...Object.entries(plan.places).map(([index, place]) => [`outside/${index}`, place] as const),
  ] as const;
  const swaps = places.map(([name, folder]) => {
    return { folder, incoming: join(pending, name), aside: join(aside, name) };
  });
  const kept = [...plan.kept, join(workspace, ".state")];
  const isPassing = passingIn(target.folders);
  try {
    swapAll(swaps, join(pending, "cleared"), (path) => kept.includes(path) || isPassing(path));
  } catch (cause) {
    // What is in the way may always be, so it must not stop every start from now on.
    const isAsItWas = !plan.aside && swaps.every((swap) => holdsOnlyState(swap.aside));
    if (isAsItWas) discard(pending);
    const state = isAsItWas ? "Nothing has changed." : "Mend that, and use `restore --finish`.";
    throw new Error(`The backup could not be put in place. ${describeError(cause)} ${state}`, {
      cause,
    });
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
  const file = join(pending, PLAN);
  return existsSync(file)
    ? stored.safeParse(parseJson(readFileSync(file, "utf8"))).data
    : undefined;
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

function inTurn<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
  return takingTurns(join(workspace, `${PENDING}.lock`))(work);
}
