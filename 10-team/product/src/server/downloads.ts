// Gets a message ready for the inbox: waits for its other parts, and fetches its files. It has a queue
// of its own, so that a slow file delays neither the platform nor another chat.

import { parseCommand } from "../../../src/core/command.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { App } from "../base/app.ts";
import type { Channel } from "../core/channel.ts";
import { typedIn } from "../core/message-text.ts";
import { dueLooks } from "../engine/looking.ts";
import { pause } from "../lib/clock.ts";
import type { Log } from "./log.ts";
import { messageFiles } from "./message-files.ts";
import { joinParts, partsOf, type Staged } from "./parts.ts";

/** The id that a job gets when it moves from this queue to the inbox. */
export const readyId = (id: string) => `${id}:read`;

interface Options {
  channelFor(platform: string): Promise<Channel>;
  log: Log;
  /** Aborted when the server begins to stop. */
  closing: AbortSignal;
}

export type Downloads = ReturnType<typeof createDownloads>;

export function createDownloads(app: App, { channelFor, log, closing }: Options) {
  const { engine, inbox, limits } = app;
  const queue = app.store.queue<Staged>("downloads");
  const edits = app.store.queue<Incoming>("edits");
  const attach = messageFiles(app, channelFor, log);
  /** The job that is under way in each conversation. */
  const busy = new Map<string, { job: Job<Staged>; dropped: AbortController }>();
  /** Aborted when the conversation gains a job, to end a wait for the next part. */
  const arrivals = new Map<string, AbortController>();

  /** A complete message skips this queue, unless it must stay behind an earlier message there. */
  async function store(job: Job<Staged>) {
    const most = limits.waiting_messages;
    const { files, moreWithinMs } = job.data;
    const earlier = await queue.unfinished(job.lane);
    if (files.length === 0 && !moreWithinMs && mayOvertake(job, earlier)) {
      return await enqueue({ ...job, data: incomingOf(job.data) }, most);
    }
    if (!job.data.edit && (await inbox.waiting(job.lane)).length >= most) return "full";
    const outcome = await queue.add(job, most);
    arrivals.get(job.lane)?.abort();
    return outcome;
  }

  /** A read-only command does not wait for a slow download or transcript. */
  function mayOvertake(job: Job<Staged>, earlier: Job<Staged>[]): boolean {
    if (earlier.length === 0) return true;
    return !job.data.edit && dueLooks([...earlier, job], engine.commands).includes(job);
  }

  /** Edits wait for the conversation's next turn, however long that takes. The oldest are dropped. */
  async function enqueue(job: Job<Incoming>, most?: number) {
    if (!job.data.edit) return await addToInbox(job, most);
    const outcome = await edits.add(job);
    const waiting = await edits.waiting(job.lane);
    for (const old of waiting.slice(0, -limits.waiting_messages)) await edits.drop(old);
    return outcome;
  }

  /** A turn's trace starts here, so that it shows the wait in the queue and the move to a worker. */
  function addToInbox(job: Job<Incoming>, most?: number) {
    const { from, message } = job.data;
    if (parseCommand(typedIn(message))) return inbox.add(job, most);
    return engine.monitor.measure({ type: "message", from }, async (adding) => {
      const data = { ...job.data, message: { ...message, traceparent: adding.traceparent } };
      const outcome = await inbox.add({ ...job, data }, most);
      if (outcome !== "stored") adding.outcome = outcome === "full" ? "refused" : "skipped";
      return outcome;
    });
  }

  async function handle(job: Job<Staged>): Promise<void> {
    const dropped = new AbortController();
    const signal = AbortSignal.any([closing, dropped.signal]);
    busy.set(job.lane, { job, dropped });
    try {
      if (job.interrupted) {
        job.data.crashes = (job.data.crashes ?? 0) + 1;
        await queue.save(job);
      }
      if (job.data.moreWithinMs) await join(job, signal);
      if (signal.aborted) return;
      const message = await attach(job, signal);
      if (signal.aborted) return;
      if (message) {
        const data = { ...incomingOf(job.data), message };
        await enqueue({ id: readyId(job.id), lane: job.lane, data });
      }
      await queue.finish(job);
    } finally {
      // During a shutdown the job stays in the queue, and must still block its lane.
      if (!closing.aborted && busy.get(job.lane)?.job === job) busy.delete(job.lane);
    }
  }

  /** The joined message is saved before its parts are dropped, so a crash loses and repeats none. */
  async function join(job: Job<Staged>, signal: AbortSignal): Promise<void> {
    if (!job.data.joined) {
      // After a restart, the platform may still hold some of the parts.
      await channelFor(job.data.from.platform).catch(() => {});
      const parts = await waitForParts(job, signal);
      if (signal.aborted) return;
      job.data = joinParts(job, parts);
      await queue.save(job);
    }
    await Promise.all((job.data.joined ?? []).map((id) => queue.drop({ ...job, id })));
  }

  async function waitForParts(job: Job<Staged>, signal: AbortSignal): Promise<Job<Staged>[]> {
    const now = () => app.now().getTime();
    let latest = { id: job.id, at: now() };
    try {
      while (true) {
        const arrival = new AbortController();
        arrivals.set(job.lane, arrival);
        const behind = await queue.waiting(job.lane);
        const { parts, waitMs } = partsOf(job, behind, limits.message_bytes);
        const { id } = parts.at(-1) ?? job;
        if (id !== latest.id) latest = { id, at: now() };
        const left = Math.min(latest.at + waitMs - now(), waitMs);
        if (left <= 0 || signal.aborted) return parts;
        await pause(app, left, AbortSignal.any([signal, arrival.signal]));
      }
    } finally {
      if (!signal.aborted) arrivals.delete(job.lane);
    }
  }

  /** The job under way is listed last, since dropping it first would let the next job start. */
  async function waiting(lane: string): Promise<Job<Incoming>[]> {
    const behind = await queue.waiting(lane);
    const first = busy.get(lane);
    return first ? [...behind, first.job] : behind;
  }

  async function drop({ id, lane, data }: Job<Incoming>): Promise<void> {
    const first = busy.get(lane);
    if (first?.job.id === id) {
      first.dropped.abort();
      busy.delete(lane);
    }
    await queue.finish({ id, lane, data: { ...data, files: [] } });
  }

  return { queue, edits, store, handle, waiting, drop };
}

function incomingOf({ from, message, followUp, isLate, edit }: Staged): Incoming {
  return { from, message, followUp, isLate, edit };
}
