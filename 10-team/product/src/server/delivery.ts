// Sends one job from the outbox. A job that fails is put back with a retry time, so it delays its
// own chat and no other.

import type { Job } from "../../../src/core/queue.ts";
import type { Place } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import { type Channel, FinalError, WaitError } from "../core/channel.ts";
import { laneOf, type Outgoing, post } from "../core/outbox.ts";
import { backoff } from "../lib/clock.ts";
import { DAY, HOUR } from "../lib/duration.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import type { Log } from "./log.ts";
import type { Progress } from "./progress/index.ts";

const GIVE_UP_MS = DAY;
/** For a platform that takes no message until the person writes again, which they may never do. */
const HOLD_MS = 7 * DAY;

/** The last part of an editable message, as it was sent. */
interface Sent {
  ref: string;
  text: string;
}

export type Delivery = ReturnType<typeof createDelivery>;

export function createDelivery(
  app: App,
  channelFor: (platform: string) => Promise<Channel>,
  log: Log,
  live?: Progress["messages"],
) {
  const { engine, outbox, store, home, people, storage } = app;
  /** The dead letters. Only /channels takes from this queue. */
  const undelivered = store.queue<Outgoing>("undelivered");
  /** The send that is under way in each lane, and whether its chat has been heard from since. */
  const underWay = new Map<string, { releaseAsked: boolean }>();
  const releases = new Slots();

  async function deliver(job: Job<Outgoing>): Promise<void> {
    const attempt = { releaseAsked: false };
    underWay.set(job.lane, attempt);
    try {
      await tryToSend(job);
    } finally {
      if (underWay.get(job.lane) === attempt) underWay.delete(job.lane);
    }
    // A release that came during the send could not yet find the job held, so it is made now.
    if (attempt.releaseAsked && job.data.trouble?.held) await release(job.data.to);
  }

  async function tryToSend(job: Job<Outgoing>): Promise<void> {
    // A reply must not reach a client before the live events of its own turn.
    await storage.peers?.notices.catchUp();
    try {
      const removed = people.removedIn(job.data.to);
      if (removed) throw new FinalError(`${people.nameOf(removed)} has been removed.`);
      for (const posted of engine.hooks().all("posted")) await posted(job);
      await send(job, await channelFor(job.data.to.platform));
    } catch (error) {
      return await failed(job, error);
    }
    await outbox.finish(job);
    live?.delivered(job.id);
  }

  async function send(job: Job<Outgoing>, channel: Channel): Promise<void> {
    const { id, data } = job;
    if ("file" in data) {
      const bytes = Buffer.from(data.file.base64, "base64");
      live?.pace.count(data.to);
      return await channel.sendFile(data.to, { name: data.file.name, bytes }, id);
    }
    const { concludes } = data;
    if (concludes && !data.sent) {
      const wasEdited = await edit(channel, data.to, concludes.id, data.text);
      if (wasEdited || concludes.onlyAsEdit) return;
    }
    const parts = channel.split(data.text);
    for (const [index, part] of parts.entries()) {
      if (index < (data.sent ?? 0)) continue;
      const isLast = index === parts.length - 1;
      const buttons = isLast ? data.buttons : undefined;
      live?.pace.count(data.to);
      const ref = await channel.send(data.to, part, `${id}:${index}`, buttons, data.about);
      if (isLast && data.editable && channel.edit)
        await store.set(`sent:${id}`, { ref, text: part });
      data.sent = index + 1;
      if (data.sent < parts.length) await outbox.save(job);
    }
  }

  /** Replaces the last line of an earlier message. Returns false if it cannot. */
  async function edit(channel: Channel, to: Place, id: string, line: string): Promise<boolean> {
    const sent = await store.get<Sent>(`sent:${id}`);
    if (!sent || !channel.edit) return false;
    const kept = sent.text.slice(0, sent.text.trimEnd().lastIndexOf("\n") + 1);
    const [first = line, overflow] = channel.split(kept + line);
    live?.pace.count(to);
    const isDone = await channel.edit(to, sent.ref, first).then(
      () => overflow === undefined,
      (error) => {
        // Someone may have deleted the message.
        if (error instanceof FinalError) return false;
        throw error;
      },
    );
    await store.set(`sent:${id}`, undefined);
    return isDone;
  }

  async function failed(job: Job<Outgoing>, error: unknown): Promise<void> {
    const now = app.now().getTime();
    const { since = now, tries = 0 } = job.data.trouble ?? {};
    const asked = error instanceof WaitError ? error : undefined;
    const held = asked && asked.waitMs === undefined;
    if (asked?.waitMs) live?.pace.hold(job.data.to, asked.waitMs);
    const reason = log.scrub(describeError(error));
    job.data.trouble = { reason, since, tries: tries + 1, held };
    const isTooOld = held ? now - since > HOLD_MS : !asked && now - since > GIVE_UP_MS;
    if (error instanceof FinalError || isTooOld) return await giveUp(job);

    const wait = held ? HOUR : (asked?.waitMs ?? backoff(tries + 1));
    const until = held ? "that chat writes again" : `${Math.ceil(wait / 1000)} s from now`;
    log.warn(`A message to ${job.lane} is kept until ${until}. ${reason}`);
    await outbox.save(job, now + wait);
  }

  async function giveUp(job: Job<Outgoing>): Promise<void> {
    const text =
      `A message to ${job.lane} could not be delivered. ${job.data.trouble?.reason} ` +
      "It is kept, and /channels retry sends it again.";
    log.error(text);
    await undelivered.add({ ...job, id: `${job.id}:kept` });
    const owner = home.place();
    if (owner && laneOf(owner) !== job.lane) {
      await post(outbox, owner, { text }, { id: `${job.id}:report` });
    }
    await outbox.finish(job);
  }

  /** Retries a reply that was held until its chat wrote again. */
  async function release(place: Place): Promise<void> {
    const lane = laneOf(place);
    // Saving a job that has been taken would send it twice, so releases in a lane take turns.
    using _turn = await releases.take(lane, 1, new AbortController().signal);
    const attempt = underWay.get(lane);
    if (attempt) {
      attempt.releaseAsked = true;
      return;
    }
    const [first] = await outbox.waiting(lane, 1);
    if (!first?.data.trouble?.held || underWay.has(lane)) return;
    // Cleared, so that the next release leaves this job alone.
    first.data.trouble.held = false;
    await outbox.save(first, app.now().getTime());
  }

  return { deliver, release, undelivered };
}
