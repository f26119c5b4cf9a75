// The server: builds its parts, and starts them in the order that a message goes through them.

import { setMaxListeners } from "node:events";
import type { Job, Queue } from "../../../src/core/queue.ts";
import type { App } from "../base/app.ts";
import { start } from "../base/help/start.ts";
import type { Pairing } from "../base/roles/pairing.ts";
import type { Send } from "../engine/turn.ts";
import { repeat } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import { createAdmit } from "./admit.ts";
import { channelsCommand } from "./channels-command.ts";
import { configEdits } from "./config-edits.ts";
import { createDelivery } from "./delivery.ts";
import { createDownloads } from "./downloads.ts";
import { laterMessages } from "./later-messages.ts";
import type { Log } from "./log.ts";
import { createLooks } from "./looks.ts";
import { startProgress } from "./progress/index.ts";
import { commandRunner } from "./run-command.ts";
import { within } from "./shutdown.ts";
import { superviseChannels } from "./supervisor.ts";
import { workOn } from "./work.ts";
import { createWorker } from "./worker.ts";

const POLL_MS = 2000;
/** Together they fit inside the 30 seconds that most service managers allow. */
const DRAIN_MS = { turns: 20_000, outbox: 4000 };

export function startServer(app: App, send: Send, pairing: Pairing, log: Log) {
  const { engine, store, inbox, outbox, sessions, stopping } = app;
  const { peers } = app.storage;
  const { isGateway = true, isWorker = true } = peers ?? {};
  // To stop, the server first takes no more work, and later sends no more replies.
  const [taking, sending] = [new AbortController(), new AbortController()];
  setMaxListeners(0, taking.signal);

  const channels = superviseChannels(app, log);
  const { channelFor, attend } = channels;
  const progress = startProgress(app, channelFor, log);
  const looks = createLooks(app, log);
  const downloads = createDownloads(
    { ...app, inbox: looks.inbox },
    { channelFor, log, closing: taking.signal },
  );
  const { answer, runs, conversations } = createWorker(app, {
    store,
    inbox,
    log,
    send,
    attend,
    follow: progress.follow,
    downloads,
    looks,
    runCommand: commandRunner(engine.commands),
    laterMessages: laterMessages(inbox, downloads, app),
  });
  const delivery = createDelivery(app, channelFor, log, progress.messages);
  const admit = createAdmit(app, { pairing, downloads, delivery, log });
  const applyConfigEdits = configEdits(app, log, channels.matchConfig);
  const activities = engine.hooks().running;
  const joined = peers?.join({ runs, log, sessions, stopping, attend, activities });
  // After the prompt templates, so that one named "start" replaces the greeting.
  engine.commands.register(start);
  for (const command of [
    pairing.command,
    channelsCommand(channels, outbox, delivery.undelivered),
  ]) {
    engine.commands.register(joined?.share(command) ?? command);
  }

  /** Runs `task` again whenever it ends or fails, until `signal` is aborted. */
  function loop({ signal }: AbortController, task: (signal: AbortSignal) => Promise<void>) {
    return repeat(app, POLL_MS, signal, async () => {
      if (peers && !(await peers.reachable(signal))) return;
      await task(signal).catch((error) => log.error(describeError(error)));
    });
  }

  function consume<Data>(
    queue: Queue<Data>,
    handle: (job: Job<Data>) => Promise<void>,
    most?: number,
  ) {
    return (signal: AbortSignal) =>
      workOn(queue, handle, { signal, log, clock: app, most, isShared: Boolean(peers) });
  }

  // 1. A channel receives a message, and admit.ts checks and stores it.
  channels.start({
    receive(platform, message) {
      applyConfigEdits();
      return admit(platform, message);
    },
    release: delivery.release,
    closeIdleSessions: () => conversations.closeIdle(0),
  });
  // 2. If it has files or comes in parts, downloads.ts completes it before it joins the inbox.
  const downloading = isGateway && loop(taking, consume(downloads.queue, downloads.handle));
  // 3. The worker has the engine run a turn, and puts the reply in the outbox.
  const answering = isWorker && loop(taking, consume(inbox, answer, peers?.mostTurns));
  // 4. delivery.ts sends the reply through its channel.
  const delivering = isGateway && loop(sending, consume(outbox, delivery.deliver));

  const chores = [
    async () => {
      applyConfigEdits();
      await conversations.closeIdle();
    },
    async () => runs.stopCancelled(),
    ...(isGateway ? engine.hooks().ticks : []),
  ].map((chore) => loop(taking, chore));
  // These run for as long as turns do, so that /stop still reaches a turn while the server drains.
  const peerLoops = joined?.loops.map((task) => loop(sending, task)) ?? [];

  async function flushOutbox(): Promise<void> {
    sending.abort();
    await Promise.all([delivering, ...peerLoops]);
    while (isGateway) {
      const job = await outbox.take(sending.signal);
      if (!job) return;
      await delivery.deliver(job);
    }
  }

  /** The channels stop last. A message that comes meanwhile is stored for the next start. */
  async function stop(secondSignal: Promise<void>): Promise<void> {
    taking.abort();
    runs.holdBack();
    if (runs.jobs().length > 0) {
      log.info("Finishing the turns that are under way. Signal again to cut them off.");
    }
    const drained = Promise.all([downloading, answering, ...chores]);
    await within(app, DRAIN_MS.turns, Promise.race([drained, secondSignal]));
    runs.cutOff();
    const flushed = drained.then(flushOutbox).catch(() => {});
    await within(app, DRAIN_MS.outbox, flushed);
    sending.abort();
    await within(app, DRAIN_MS.outbox, Promise.all([progress.messages?.stop(), channels.stop()]));
    await conversations.closeIdle(0);
  }

  return { stop };
}
