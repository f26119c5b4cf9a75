// Gets a message ready for the inbox: waits for its other parts, and fetches its files. It has a queue
// of its own, so that a slow file delays neither the platform nor another chat.

import { hash } from "node:crypto";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { UserBlock } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { App } from "../base/app.ts";
import type { Channel, RemoteFile } from "../core/channel.ts";
import { post } from "../core/outbox.ts";
import { backoff, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import { blocksFor } from "./attachments.ts";
import type { Log } from "./log.ts";
import { joinParts, MOST_FILES, partsOf, type Staged } from "./parts.ts";

const MOST_AT_ONCE = 8;
const TRIES = 3;
const TIMEOUT_MS = 120_000;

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
  const { inbox, outbox, people, limits, cwd } = app;
  const queue = app.store.queue<Staged>("downloads");
  const edits = app.store.queue<Incoming>("edits");
  const slots = new Slots();
  /** The job that is under way in each conversation. */
  const busy = new Map<string, { job: Job<Staged>; dropped: AbortController }>();
  /** Aborted when the conversation gains a job, to end a wait for the next part. */
  const arrivals = new Map<string, AbortController>();

  /** A complete message skips this queue, unless it would overtake an earlier message there. */
  async function store(job: Job<Staged>) {
    const most = limits.waiting_messages;
    const { files, moreWithinMs } = job.data;
    const behind = (await queue.unfinished(job.lane)).length > 0;
    if (files.length === 0 && !moreWithinMs && !behind) {
      return await enqueue({ ...job, data: incomingOf(job.data) }, most);
    }
    if (!job.data.edit && (await inbox.waiting(job.lane)).length >= most) return "full";
    const outcome = await queue.add(job, most);
    arrivals.get(job.lane)?.abort();
    return outcome;
  }

  /** Edits wait for the conversation's next turn, however long that takes. The oldest are dropped. */
  async function enqueue(job: Job<Incoming>, most?: number) {
    if (!job.data.edit) return await inbox.add(job, most);
    const outcome = await edits.add(job);
    const waiting = await edits.waiting(job.lane);
    for (const old of waiting.slice(0, -limits.waiting_messages)) await edits.drop(old);
    return outcome;
  }

  async function handle(job: Job<Staged>): Promise<void> {
    const dropped = new AbortController();
    const signal = AbortSignal.any([closing, dropped.signal]);
    busy.set(job.lane, { job, dropped });
    try {
      if (job.data.moreWithinMs) await join(job, signal);
      if (signal.aborted) return;
      const attached = await attach(job, signal);
      if (signal.aborted) return;
      const incoming = incomingOf(job.data);
      const message = { ...incoming.message, content: [...attached, ...incoming.message.content] };
      await enqueue({ id: readyId(job.id), lane: job.lane, data: { ...incoming, message } });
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

  async function attach(job: Job<Staged>, signal: AbortSignal): Promise<UserBlock[]> {
    const { id, data } = job;
    const { from, files } = data;
    const trusted = ["admin", "owner"].includes(people.roleOf(from) ?? "");
    const blocks: UserBlock[] = [];
    const problems: string[] = [];
    for (const file of files.slice(0, MOST_FILES)) {
      try {
        const { bytes, name = file.name } = await fetchFile(from.platform, file, signal);
        // An edit that keeps the file saves no second copy.
        const key = `${data.edit ?? id}:${hash("sha256", bytes)}`;
        const keep = trusted ? { cwd, id: key } : undefined;
        const { shown, problem } = await blocksFor({ name, bytes }, keep, app, signal);
        blocks.push(...shown);
        if (problem) problems.push(`${excerpt(name, 80)} was saved, but not read. ${problem}`);
      } catch (error) {
        const cause = log.scrub(describeError(error));
        problems.push(`${excerpt(file.name, 80)} was not read. ${cause}`);
      }
    }
    if (files.length > MOST_FILES) problems.push(`Only ${count(MOST_FILES, "file")} were read.`);
    if (problems.length === 0 || signal.aborted) return blocks;
    const text = problems.join("\n");
    await post(outbox, from, { text }, { id: `${data.edit ?? id}:files` });
    return [...blocks, { type: "text", text: `[${text}]` }];
  }

  async function fetchFile(platform: string, file: RemoteFile, signal: AbortSignal) {
    const most = limits.attachment_bytes;
    if ((file.bytes ?? 0) > most) throw new Error(tooLarge("It", most));
    using _slot = await slots.take("", MOST_AT_ONCE, signal);
    for (let tries = 1; ; tries++) {
      try {
        const channel = await channelFor(platform);
        const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
        if (channel.download) return await channel.download(file, most, limited);
        throw new Error("This channel takes no files.");
      } catch (error) {
        const isTooLarge = describeError(error).includes(tooLarge("", most));
        if (tries === TRIES || isTooLarge || signal.aborted) throw error;
        await pause(app, backoff(tries), signal);
      }
    }
  }

  return { queue, edits, store, handle, waiting, drop };
}

function incomingOf({ from, message, followUp, isLate, edit }: Staged): Incoming {
  return { from, message, followUp, isLate, edit };
}
