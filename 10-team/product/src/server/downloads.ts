// Gets a message ready for the inbox: waits for its other parts, and fetches its files. This is a
// queue of its own, so that neither keeps the platform or another chat waiting.

import { hash } from "node:crypto";
import type { Inbox, Incoming } from "../../../src/core/inbox.ts";
import type { UserBlock } from "../../../src/core/model.ts";
import type { Job, Queue } from "../../../src/core/queue.ts";
import type { People } from "../base/roles/people.ts";
import type { Limits } from "../config/limits.ts";
import type { Channel, RemoteFile } from "../core/channel.ts";
import { type Outbox, post } from "../core/outbox.ts";
import { backoff, type Clock, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import type { Log } from "./log.ts";
import { joinParts, MOST_FILES, partsOf, type Staged } from "./parts.ts";
import { blocksFor } from "./received.ts";

const MOST_AT_ONCE = 8;
const TRIES = 3;
const TIMEOUT_MS = 120_000;

/** The id that a job from this queue has in the next. */
export const readyId = (id: string) => `${id}:read`;

export interface DownloadOptions {
  downloads: Queue<Staged>;
  inbox: Inbox;
  edits: Inbox;
  outbox: Outbox;
  people: People;
  limits: Limits;
  /** The working folder. */
  cwd: string;
  channelFor(platform: string): Promise<Channel>;
  clock: Clock;
  log: Log;
}

export function downloading(options: DownloadOptions, closing: AbortSignal) {
  const { downloads, inbox, edits, outbox, limits } = options;
  const slots = new Slots();
  /** The job that is under way in each conversation. */
  const busy = new Map<string, { job: Job<Staged>; dropped: AbortController }>();
  /** Aborted when the conversation gains a job, to end a wait for the next part. */
  const arrivals = new Map<string, AbortController>();

  /** A message that is ready must still not overtake an earlier one that is not. */
  async function store(job: Job<Staged>) {
    const most = limits.waiting_messages;
    const { files, moreWithinMs } = job.data;
    const behind = (await downloads.unfinished(job.lane)).length > 0;
    if (files.length === 0 && !moreWithinMs && !behind) {
      return await passOn({ ...job, data: incomingOf(job.data) }, most);
    }
    if (!job.data.edit && (await inbox.waiting(job.lane)).length >= most) return "full";
    const outcome = await downloads.add(job, most);
    arrivals.get(job.lane)?.abort();
    return outcome;
  }

  /** Edits wait for the conversation's next turn, however long that takes. The oldest give way. */
  async function passOn(job: Job<Incoming>, most?: number) {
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
      await passOn({ id: readyId(job.id), lane: job.lane, data: { ...incoming, message } });
      await downloads.finish(job);
    } finally {
      // One that is left for the next start still holds up what comes after it.
      if (!closing.aborted && busy.get(job.lane)?.job === job) busy.delete(job.lane);
    }
  }

  /** The joined message is saved before its parts are dropped, so a crash loses and repeats none. */
  async function join(job: Job<Staged>, signal: AbortSignal): Promise<void> {
    if (!job.data.joined) {
      // After a restart, the platform may still hold some of the parts.
      await options.channelFor(job.data.from.platform).catch(() => {});
      const parts = await waitForParts(job, signal);
      if (signal.aborted) return;
      job.data = joinParts(job, parts);
      await downloads.save(job);
    }
    await Promise.all((job.data.joined ?? []).map((id) => downloads.drop({ ...job, id })));
  }

  async function waitForParts(job: Job<Staged>, signal: AbortSignal): Promise<Job<Staged>[]> {
    const now = () => options.clock.now().getTime();
    let latest = { id: job.id, at: now() };
    try {
      while (true) {
        const arrival = new AbortController();
        arrivals.set(job.lane, arrival);
        const behind = await downloads.waiting(job.lane);
        const { parts, waitMs } = partsOf(job, behind, limits.message_bytes);
        const { id } = parts.at(-1) ?? job;
        if (id !== latest.id) latest = { id, at: now() };
        const left = Math.min(latest.at + waitMs - now(), waitMs);
        if (left <= 0 || signal.aborted) return parts;
        await pause(options.clock, left, AbortSignal.any([signal, arrival.signal]));
      }
    } finally {
      if (!signal.aborted) arrivals.delete(job.lane);
    }
  }

  /** The one under way comes last: to drop it first would let the next one start. */
  async function waiting(lane: string): Promise<Job<Incoming>[]> {
    const behind = await downloads.waiting(lane);
    const first = busy.get(lane);
    return first ? [...behind, first.job] : behind;
  }

  async function drop({ id, lane, data }: Job<Incoming>): Promise<void> {
    const first = busy.get(lane);
    if (first?.job.id === id) {
      first.dropped.abort();
      busy.delete(lane);
    }
    await downloads.finish({ id, lane, data: { ...data, files: [] } });
  }

  async function attach(job: Job<Staged>, signal: AbortSignal): Promise<UserBlock[]> {
    const { id, data } = job;
    const { from, files } = data;
    const trusted = ["admin", "owner"].includes(options.people.roleOf(from) ?? "");
    const blocks: UserBlock[] = [];
    const problems: string[] = [];
    for (const file of files.slice(0, MOST_FILES)) {
      try {
        const { bytes, name = file.name } = await fetchFile(from.platform, file, signal);
        // An edit that keeps the file saves no second copy.
        const key = `${data.edit ?? id}:${hash("sha256", bytes)}`;
        const keep = trusted ? { cwd: options.cwd, id: key } : undefined;
        const { shown, problem } = await blocksFor({ name, bytes }, keep, limits);
        blocks.push(...shown);
        if (problem) problems.push(`${excerpt(name, 80)} was saved, but not read. ${problem}`);
      } catch (error) {
        const cause = options.log.scrub(describeError(error));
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
        const channel = await options.channelFor(platform);
        const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
        if (channel.download) return await channel.download(file, most, limited);
        throw new Error("This channel takes no files.");
      } catch (error) {
        const hopeless = describeError(error).includes(tooLarge("", most));
        if (tries === TRIES || hopeless || signal.aborted) throw error;
        await pause(options.clock, backoff(tries), signal);
      }
    }
  }

  return { store, handle, waiting, drop };
}

function incomingOf({ from, message, followUp, isLate, edit }: Staged): Incoming {
  return { from, message, followUp, isLate, edit };
}
