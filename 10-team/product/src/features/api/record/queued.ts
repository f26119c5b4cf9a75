// Checks a record, or a new message, against what the server's queues really hold.
import { parseCommand } from "../../../../../src/core/command.ts";
import type { App } from "../../../base/app.ts";
import { isStopOrRunning } from "../../../core/stopping.ts";
import type { NewMessage } from "../../../http/record.ts";
import { Refusal } from "../../../http/routes.ts";
import { count } from "../../../lib/text.ts";
import { URGENT } from "../../../server/admit.ts";
import type { Edit } from "./edit.ts";
import { messageIdOf, originOf } from "./ids.ts";
import { isKind, type Stored } from "./items.ts";
import { endWait } from "./messages.ts";

const TOO_LATE = "That arrived too late, and was not done. Send it again if you still want it.";
const NOT_LATEST = "That turn's changes are no longer the latest, so nothing was done.";
const BUSY = "The agent is still working, so nothing was done. Wait, or stop it.";

/**
 * Ends the wait of each message and call that nothing is working on, as after /stop, the death of a
 * worker or the restore of a backup.
 */
export async function closeAbandoned(edit: Edit, app: App): Promise<void> {
  const open = await edit.select({ isOpen: true });
  const messages = open.filter((item) => isKind(item, "message"));
  const calls = open.filter((item) => isKind(item, "call"));
  if (messages.length === 0 && calls.length === 0) return;

  const lane = await laneOf(edit.source, app);
  const jobs = await jobsIn(lane, app);
  const queued = new Set(jobs.map((job) => messageIdOf(edit.source, job)));
  for (const { id } of messages) {
    if (!queued.has(id)) await endWait(edit, id, "It was stopped before its turn.");
  }
  const isBusy = (await app.storage.peers?.turns.isBusy(lane)) ?? jobs.length > 0;
  const [isDeferred] = app.engine.hooks().all("isDeferred");
  for (const item of calls) {
    if (item.request ? await isDeferred?.(item.request) : isBusy) continue;
    const state = item.content.state === "asked" ? "refused" : "unknown";
    edit.save({ ...item, content: { ...item.content, state } });
  }
}

/** Refuses a message that has no room, or that would no longer do what its sender meant. */
export async function checkConditions(edit: Edit, message: NewMessage, app: App): Promise<void> {
  const { engine, inbox, limits, now } = app;
  const { id, content, until, reply } = message;
  const lane = await laneOf(edit.source, app);
  const jobs = await jobsIn(lane, app);
  // An earlier attempt got this far. A refusal would have its sender send it under a new id.
  if (jobs.some((job) => messageIdOf(edit.source, job) === id)) return;

  if (until && now().getTime() > Date.parse(until)) throw new Refusal(409, TOO_LATE);
  if (reply) {
    if (edit.head.undoable?.item !== reply) throw new Refusal(409, NOT_LATEST);
    const runsCall = (await edit.select({ isOpen: true })).some(isRunningCall);
    if (runsCall || jobs.length > 0) throw new Refusal(409, BUSY);
  }

  const command = parseCommand(content);
  const skipsQueue =
    isStopOrRunning(content) || (command && engine.commands.find(command.name)?.urgent);
  const most = limits.waiting_messages;
  if (!skipsQueue && (await inbox.waiting(lane, most)).length >= most) {
    throw new Refusal(429, `There is a queue of ${count(most, "message")} already. Wait, or stop.`);
  }
}

function isRunningCall(item: Stored): boolean {
  return isKind(item, "call") && item.content.state === "running";
}

function laneOf(source: string, { routing }: App): Promise<string> {
  return routing.conversationOf(originOf(source));
}

/** The ids of a conversation's jobs that wait or are under way. */
async function jobsIn(lane: string, { store, inbox }: App): Promise<string[]> {
  const jobs: string[] = [];
  // In the order that a message goes through them, so that one on the move is not missed.
  for (const queue of [store.queue("downloads"), inbox]) {
    for (const each of [lane, lane + URGENT]) {
      jobs.push(...(await queue.unfinished(each)).map(({ id }) => id));
    }
  }
  return jobs;
}
