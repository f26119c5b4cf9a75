// The state of the person's messages, from their arrival until they are answered or dropped.
import type { App } from "../../../base/app.ts";
import { API_PLATFORM } from "../../../core/origins.ts";
import type { Item, NewMessage, PersonItem } from "../../../http/record.ts";
import { Refusal } from "../../../http/routes.ts";
import { URGENT } from "../../../server/admit.ts";
import { senderOf } from "../messages.ts";
import type { Edit } from "./edit.ts";
import { messageIdOf } from "./ids.ts";
import { isKind, itemOf } from "./items.ts";
import type { Records } from "./records.ts";

export interface Arrival
  extends Pick<PersonItem, "text" | "files">,
    Pick<NewMessage, "until" | "reply"> {
  source: string;
  id: string;
}

/**
 * `send` puts the message in the inbox, and must be idempotent. The item is hidden until it has, so
 * after a crash in between no client takes the message for stored, and its sender sends it again.
 */
export async function acceptMessage(
  app: App,
  records: Records,
  arrival: Arrival,
  send: () => Promise<void>,
): Promise<Item> {
  const { source, id, text, files } = arrival;
  const known = await records.edit(source, async (edit) => {
    const old = await edit.get(id);
    if (old && old.hidden !== "unsent") return old;
    await checkConditions(edit, arrival, app);
    const content = { kind: "message", text, files, state: "waiting" } as const;
    edit.appendHere({ id, hidden: "unsent", content });
    return undefined;
  });
  if (known) return itemOf(known);

  await send();
  return await records.edit(source, async (edit) => {
    await showMessage(edit, id);
    const item = await edit.get(id);
    if (!item) throw new Error("The message has left the record.");
    return itemOf(item);
  });
}

export async function showMessage(edit: Edit, id: string): Promise<void> {
  const item = await edit.get(id);
  if (item?.hidden === "unsent") edit.appendHere({ ...item, hidden: undefined });
}

/** Marks a waiting message as taken, or with a `reason` as dropped, and moves it to the end. */
export async function endWait(edit: Edit, id: string, reason?: string): Promise<void> {
  const item = await edit.get(id);
  if (!isKind(item, "message") || item.content.state !== "waiting") return;
  const content = { ...item.content, state: reason ? "dropped" : "taken", reason } as const;
  edit.appendHere({ ...item, hidden: undefined, content });
}

/**
 * Ends the wait of each message and call whose job has gone from the queues, as after /stop or the
 * restore of a backup. An approved call is left to the feature that runs it.
 */
export async function closeAbandoned(edit: Edit, app: App): Promise<void> {
  const open = await edit.select({ isOpen: true });
  const messages = open.filter((item) => isKind(item, "message"));
  const calls = open.filter((item) => isKind(item, "call")).filter(({ request }) => !request);
  if (messages.length === 0 && calls.length === 0) return;

  const jobs = await jobsOf(edit.source, app);
  const queued = new Set(jobs.map((job) => messageIdOf(edit.source, job)));
  for (const { id } of messages) {
    if (!queued.has(id)) await endWait(edit, id, "It was stopped before its turn.");
  }
  for (const item of jobs.length === 0 ? calls : []) {
    edit.save({ ...item, content: { ...item.content, state: "unknown" } });
  }
}

/** The ids of the conversation's jobs that wait or are under way. */
async function jobsOf(source: string, { store, inbox, routing }: App): Promise<string[]> {
  const lane = await routing.conversationOf({ platform: API_PLATFORM, ...senderOf(source) });
  const jobs: string[] = [];
  // In the order that a message goes through them, so that one on the move is not missed.
  for (const queue of [store.queue("downloads"), inbox]) {
    for (const each of [lane, lane + URGENT]) {
      jobs.push(...(await queue.unfinished(each)).map(({ id }) => id));
    }
  }
  return jobs;
}

/** Refuses a press of a button that would no longer do what the person saw when they pressed it. */
async function checkConditions(edit: Edit, { until, reply }: Arrival, app: App) {
  if (until && app.now().getTime() > Date.parse(until)) {
    throw new Refusal(
      409,
      "That arrived too late, and was not done. Send it again if you still want it.",
    );
  }
  if (!reply) return;
  if (edit.head.undoable?.item !== reply) {
    throw new Refusal(409, "That turn's changes are no longer the latest, so nothing was done.");
  }
  const open = await edit.select({ isOpen: true });
  const runsCall = open.some((item) => isKind(item, "call") && item.content.state === "running");
  if (runsCall || (await jobsOf(edit.source, app)).length > 0) {
    throw new Refusal(409, "The agent is still working, so nothing was done. Wait, or stop it.");
  }
}
