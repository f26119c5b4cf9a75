// Keeps one live message for each turn that is reported on, and removes it once the reply is out.
// The reply is a new message from the outbox, since an edit would notify nobody.

import { randomUUID } from "node:crypto";
import type { Origin, Place } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { type Channel, FinalError, WaitError } from "../../core/channel.ts";
import { laneOf } from "../../core/outbox.ts";
import { backoff, pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import type { Log } from "../log.ts";
import { createPace } from "./pace.ts";
import { render } from "./render.ts";
import type { View } from "./view.ts";

const KEY = "live-messages";
const TICK_MS = 500;
/** A turn that has not been reported on for this long has lost its worker. */
const LEASE_MS = 15_000;
/** With `backoff`, removal is tried for about two days, after which a platform may not allow it. */
const MOST_FAILURES = { showing: 3, removing: 600 };

export interface Report {
  /** One attempt at a job. A job that is resumed after a crash has a new one. */
  run: string;
  job: string;
  from: Origin;
  /** Absent once the turn is over. */
  view?: View & { elapsedMs: number };
}

/** Stored for each message in a chat, so that the next start can remove what a crash left. */
interface Stored {
  job: string;
  to: Place;
  ref: string;
}

interface Live extends Omit<Stored, "ref"> {
  id: string;
  ref?: string;
  /** The turn's latest report. Absent once the message is to be removed. */
  report?: Report;
  heardAt: number;
  shown?: string;
  shownAt: number;
  failures: number;
  retryAt: number;
  /** The call that is under way. */
  busy?: Promise<void>;
}

export function liveMessages(
  app: App,
  channelFor: (platform: string) => Promise<Channel>,
  log: Log,
) {
  const { store, outbox } = app;
  const now = () => app.now().getTime();
  const pace = createPace(app);
  /** By run. */
  const all = new Map<string, Live>();
  const stopping = new AbortController();
  let isTicking = false;

  function add(run: string, known: Omit<Stored, "ref"> & Partial<Live>): void {
    all.set(run, {
      id: randomUUID(),
      heardAt: now(),
      shownAt: 0,
      failures: 0,
      retryAt: 0,
      ...known,
    });
    if (!isTicking) void tick();
  }

  /** The first write waits until what the last process left has been read. */
  let saving = store.get<Stored[]>(KEY).then((left = []) => {
    for (const stored of left) add(randomUUID(), stored);
  }, warn);

  /** Writes go one at a time, or an older list could overwrite a newer one. */
  function save(): Promise<void> {
    saving = saving.then(write).catch(warn);
    return saving;
  }

  async function write(): Promise<void> {
    const stored = [...all.values()].flatMap(({ job, to, ref }) => (ref ? { job, to, ref } : []));
    await store.set(KEY, stored.length > 0 ? stored : undefined);
  }

  function warn(error: unknown): void {
    log.warn(`A live message could not be updated. ${describeError(error)}`);
  }

  function receive(report: Report): void {
    const { run, job, from, view } = report;
    const live = all.get(run);
    if (!view) {
      end((each) => each === live);
    } else if (live) {
      // A late report does not bring back a message that is being removed.
      if (live.report) Object.assign(live, { report, heardAt: now() });
    } else if (!stopping.signal.aborted) {
      // A resumed job's new message replaces that of its earlier run.
      end((each) => each.job === job);
      const to = { platform: from.platform, chat: from.chat, thread: from.thread };
      add(run, { job, to, report });
    }
  }

  /** Starts to remove the messages whose turns are over. */
  function end(isOver: (live: Live) => boolean): void {
    for (const [run, live] of all) {
      if (!isOver(live)) continue;
      Object.assign(live, { report: undefined, failures: 0, retryAt: 0 });
      // After the call that is under way, which may be the one that opens the message.
      void Promise.resolve(live.busy).then(() => advance(run, live));
    }
  }

  /** Runs only while there is a live message. */
  async function tick(): Promise<void> {
    isTicking = true;
    while (all.size > 0 && !stopping.signal.aborted) {
      end(({ report, heardAt }) => report !== undefined && now() - heardAt > LEASE_MS);
      // The message that has waited longest gets the first chance.
      for (const [run, live] of [...all].sort(([, a], [, b]) => a.shownAt - b.shownAt)) {
        void advance(run, live);
      }
      await pause(app, TICK_MS, stopping.signal);
    }
    isTicking = false;
  }

  /** Makes the message's next call, if one is due. A message has one call under way at most. */
  async function advance(run: string, live: Live): Promise<void> {
    if (live.busy || live.retryAt > now() || all.get(run) !== live) return await live.busy;
    const work = live.report ? show(live) : remove(run, live);
    live.busy = work
      .catch((error) => failed(live, error))
      .finally(() => {
        live.busy = undefined;
      });
    await live.busy;
  }

  async function show(live: Live): Promise<void> {
    const channel = await channelFor(live.to.platform);
    const { report, to } = live;
    if (!report?.view || !channel.live || live.failures >= MOST_FAILURES.showing) return;
    if (!pace.allows(to, channel.live.gapMs(report.from.group))) return;
    const [markdown = ""] = channel.split(render(report.view, channel.live.maxLength));
    if (markdown === live.shown) return;

    pace.count(to);
    live.shownAt = now();
    if (live.ref) {
      await channel.live.update(live.ref, markdown);
    } else {
      live.ref = await channel.live.open(report.from, markdown, live.id);
      if (channel.live.remove) await save();
    }
    Object.assign(live, { shown: markdown, failures: 0 });
  }

  async function remove(run: string, live: Live): Promise<void> {
    const { to, ref, job } = live;
    if (ref && live.failures < MOST_FAILURES.removing) {
      // The person keeps the text so far until the reply has come, and the reply goes first.
      const unsent = await outbox.unfinished(laneOf(to));
      if (unsent.some(({ id }) => id === `${job}:reply`)) return;
      const { live: platform } = await channelFor(to.platform);
      if (platform?.remove) {
        if (!pace.allows(to, 0)) return;
        pace.count(to);
        await platform.remove(ref);
      }
    }
    all.delete(run);
    if (ref) await save();
  }

  function failed(live: Live, error: unknown): void {
    if (error instanceof WaitError && error.waitMs) {
      pace.hold(live.to, error.waitMs);
      return;
    }
    if (error instanceof FinalError) {
      // Most often the person has deleted the message, so it is not shown again.
      live.failures = Number.POSITIVE_INFINITY;
      return;
    }
    if (live.failures++ === 0) warn(error);
    live.retryAt = now() + backoff(live.failures);
  }

  return {
    receive,
    /** For delivery.ts, whose messages count against the same limits. */
    pace,
    /** Called when a message has left the outbox. */
    delivered: (id: string) => end(({ job }) => id === `${job}:reply`),

    /** Removes every live message. A turn that resumes at the next start gets a new one. */
    async stop(): Promise<void> {
      stopping.abort();
      end(() => true);
      const finishing = [...all].map(async ([run, live]) => {
        await live.busy;
        await advance(run, live);
      });
      await Promise.all(finishing);
    },
  };
}
