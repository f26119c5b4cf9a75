// The server: channels put messages in the inbox, turns move them on to the outbox as replies, and
// those go back out through the channels. Each part sees only the queue on either side of it.

import { setMaxListeners } from "node:events";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { App } from "../base/app.ts";
import { channelsOf } from "../base/channels/index.ts";
import type { Pairing } from "../base/roles/pairing.ts";
import { configFiles } from "../config/config.ts";
import type { Services } from "../core/channel.ts";
import { kindOf } from "../core/origins.ts";
import { type Outgoing, post } from "../core/outbox.ts";
import type { Send } from "../engine/turn.ts";
import { repeat } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import { configureTerminal } from "../terminal/configure.ts";
import { admitting } from "./admit.ts";
import { channelsCommand } from "./commands.ts";
import { delivery } from "./delivery.ts";
import { downloading } from "./downloads.ts";
import { laterMessages } from "./later-messages.ts";
import { liveConfig } from "./live.ts";
import type { Log } from "./log.ts";
import type { Staged } from "./parts.ts";
import { commandRunner } from "./run-command.ts";
import { within } from "./shutdown.ts";
import { supervisor } from "./supervisor.ts";
import type { TurnOptions } from "./turns.ts";
import { workOn } from "./work.ts";
import { createWorker } from "./worker.ts";

const LOOK_MS = 2000;
/** Together they fit inside the 30 seconds that most service managers allow. */
const DRAIN_MS = { turns: 20_000, outbox: 4000 };

export function startServer(app: App, send: Send, pairing: Pairing, log: Log) {
  const { engine, store, inbox, outbox, people, home, now, sleep } = app;
  const { peers } = app.storage;
  const { screen } = app.terminal;
  const { commands } = engine;
  const clock = { now, sleep };
  const { isGateway = true, isWorker = true } = peers ?? {};
  const [accepting, sending] = [new AbortController(), new AbortController()];
  setMaxListeners(0, accepting.signal);
  const undelivered = store.queue<Outgoing>("undelivered");
  const downloads = store.queue<Staged>("downloads");
  const edits = store.queue<Incoming>("edits");

  const channels = supervisor({
    wanted: () => (isGateway ? channelsOf(app) : []),
    servicesFor,
    receive: (platform, message) => {
      applyEdits();
      return receive(platform, message);
    },
    people,
    clock,
    log,
  });
  const { channelFor } = channels;
  const shared = { ...app, clock, log, channelFor };
  const files = downloading({ ...shared, downloads, edits }, accepting.signal);
  const replies = delivery({ ...shared, undelivered });
  const receive = admitting({
    ...shared,
    pairing,
    store: files.store,
    isUrgent(text) {
      const name = /^\/(\S+)/.exec(text)?.[1];
      return Boolean(name && commands.find(name)?.urgent);
    },
    async heard(sender) {
      await replies.release(sender);
      await home.notice(sender).catch((error) => log.warn(describeError(error)));
    },
  });
  const attend: TurnOptions["attend"] = async (from, until) => ({
    emit() {},
    // Nobody is waiting for a scheduled run or a helper, or is there to be asked.
    ...(kindOf(from) !== "person"
      ? {}
      : (await channels.opened(from.platform))?.attend?.(from, until)),
  });
  const {
    conversations: open,
    runs,
    answer,
  } = createWorker(app, {
    store,
    inbox,
    log,
    send,
    attend,
    downloads: files,
    runCommand: commandRunner(commands),
    laterMessages: laterMessages({ inbox, downloads, edits, clock }),
  });
  const { sessions, stopping } = app;
  const joined = peers?.join({
    runs,
    log,
    sessions,
    stopping,
    attend,
    activities: engine.hooks().running,
  });
  const applyEdits = liveConfig({
    files: [...configFiles(app.workspace), ...app.options.envFiles],
    reload() {
      const report = app.reload();
      configureTerminal(app);
      return report;
    },
    applied(text) {
      log.info(text);
      channels.follow();
    },
    refused(text) {
      log.error(text);
      const owner = home.place();
      if (owner) post(outbox, owner, { text: log.scrub(text) }).catch(() => {});
    },
  });

  function servicesFor(name: string): Services {
    const own = (key: string) => `channel:${name}:${key}`;
    return {
      ...clock,
      state: { get: (key) => store.get(own(key)), set: (key, value) => store.set(own(key), value) },
      log: (text) => log.info(`${name}: ${text}`),
      show: (text) => screen.note(text, "user"),
      health: () => (peers ? channels.health().set("storage", peers.health()) : channels.health()),
      closeIdleSessions: () => open.closeIdle(0),
    };
  }

  /** Runs one of the server's own loops, and runs it again if it fails. */
  function keepUp(signal: AbortSignal, loop: () => Promise<void>): Promise<void> {
    return repeat(clock, LOOK_MS, signal, async () => {
      if (peers && !(await peers.reachable(signal))) return;
      await loop().catch((error) => log.error(describeError(error)));
    });
  }

  for (const command of [pairing.command, channelsCommand(channels, outbox, undelivered)]) {
    commands.register(joined?.share(command) ?? command);
  }
  channels.follow();
  const taking = { signal: accepting.signal, log, clock, isShared: Boolean(peers) };
  const answering = Promise.all([
    isGateway && keepUp(accepting.signal, () => workOn(downloads, files.handle, taking)),
    isWorker &&
      keepUp(accepting.signal, () => workOn(inbox, answer, { ...taking, most: peers?.mostTurns })),
    keepUp(accepting.signal, async () => {
      applyEdits();
      await open.closeIdle();
    }),
    keepUp(accepting.signal, async () => runs.stopCancelled()),
    ...(isGateway ? engine.hooks().ticks : []).map((tick) =>
      keepUp(accepting.signal, () => tick(accepting.signal)),
    ),
  ]);
  async function deliver(job: Job<Outgoing>): Promise<void> {
    // A reply must not reach a client before the live events of its own turn.
    if (peers) await peers.notices.catchUp();
    await replies.deliver(job);
  }
  const delivering =
    isGateway &&
    keepUp(sending.signal, () => workOn(outbox, deliver, { ...taking, signal: sending.signal }));
  // These last as long as turns may, so that one can still be stopped while the server drains.
  const following = joined?.loops.map((loop) => keepUp(sending.signal, () => loop(sending.signal)));

  async function flush(): Promise<void> {
    sending.abort();
    await Promise.all([delivering, ...(following ?? [])]);
    if (!isGateway) return;
    for (
      let job = await outbox.take(sending.signal);
      job;
      job = await outbox.take(sending.signal)
    ) {
      await replies.deliver(job);
    }
  }

  /** The channels listen to the last: what comes now is stored, and answered after the next start. */
  async function stop(impatient: Promise<void>): Promise<void> {
    accepting.abort();
    runs.holdBack();
    if (runs.size() > 0)
      log.info("Finishing the turns that are under way. Signal again to cut them off.");
    await within(clock, DRAIN_MS.turns, Promise.race([answering, impatient]));
    runs.cutOff();
    await within(
      clock,
      DRAIN_MS.outbox,
      answering.then(flush).catch(() => {}),
    );
    sending.abort();
    await within(clock, DRAIN_MS.outbox, channels.stop());
    await open.closeIdle(0);
  }

  return { stop };
}
