// The server: channels put messages in the inbox, turns move them on to the outbox as replies, and
// those go back out through the channels. Each part sees only the queue on either side of it.
import { setMaxListeners } from "node:events";
import type { Platform, Services } from "../core/channel.ts";
import type { Commands } from "../core/command.ts";
import type { Answer, Inbox } from "../core/inbox.ts";
import type { Limits } from "../core/limits.ts";
import type { Send } from "../core/loop.ts";
import { type Outbox, type Outgoing, post } from "../core/outbox.ts";
import type { Store } from "../core/queue.ts";
import type { Pairing } from "../features/roles/pairing.ts";
import type { People } from "../features/roles/people.ts";
import type { Home } from "../features/routing/home.ts";
import { type Clock, repeat } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import type { Screen } from "../terminal/screen.ts";
import { channelsCommand } from "./commands.ts";
import { type ConversationOptions, conversations } from "./conversations.ts";
import { delivery } from "./delivery.ts";
import { door } from "./door.ts";
import { type Download, downloading } from "./downloads.ts";
import { liveConfig } from "./live.ts";
import type { Log } from "./log.ts";
import { obeying } from "./obey.ts";
import { running } from "./running.ts";
import { within } from "./shutdown.ts";
import { supervisor } from "./supervisor.ts";
import { turns } from "./turns.ts";
import { work } from "./work.ts";

const LOOK_MS = 2000;
/** Together they fit inside the 30 seconds that most service managers allow. */
const DRAIN_MS = { turns: 20_000, outbox: 4000 };

export interface Parts extends Omit<ConversationOptions, "now"> {
  store: Store;
  inbox: Inbox;
  outbox: Outbox;
  people: People;
  pairing: Pairing;
  home: Home;
  commands: Commands;
  send: Send;
  output(answer: Answer): Promise<string>;
  ticks: ((signal: AbortSignal) => Promise<void>)[];
  limits: Limits;
  cwd: string;
  clock: Clock;
  /** The platforms that are configured at the moment. */
  platforms(): Platform[];
  config: { files: string[]; reload(): string };
}

export function startServer(app: Parts, log: Log, screen: Screen) {
  const { store, inbox, outbox, home, clock } = app;
  const [accepting, sending] = [new AbortController(), new AbortController()];
  setMaxListeners(0, accepting.signal);
  const undelivered = store.queue<Outgoing>("undelivered");
  const downloads = store.queue<Download>("downloads");

  const channels = supervisor({
    wanted: app.platforms,
    servicesFor,
    receive: (platform, message) => {
      applyEdits();
      return receive(platform, message);
    },
    people: app.people,
    clock,
    log,
  });
  const shared = { ...app, ...clock, log, channelFor: channels.channelFor };
  const files = downloading({ ...shared, downloads }, accepting.signal);
  const replies = delivery({ ...shared, undelivered });
  const open = conversations(shared);
  const runs = running(inbox, files);
  const receive = door({
    ...shared,
    store: files.store,
    stopper: runs.stopper,
    isUrgent(text) {
      const name = /^\/(\S+)/.exec(text)?.[1];
      return Boolean(name && app.commands.find(name)?.urgent);
    },
    async heard(sender) {
      await replies.release(sender);
      await home.notice(sender).catch((error) => log.warn(describeError(error)));
    },
  });
  const answer = turns({
    ...shared,
    conversations: open,
    obey: obeying(app.commands),
    running: runs,
    attend: async (from, until) => ({
      emit() {},
      // Nobody is waiting for a scheduled run, or is there to be asked.
      ...(from.schedule ? {} : (await channels.opened(from.platform))?.attend?.(from, until)),
    }),
  });
  const applyEdits = liveConfig({
    ...app.config,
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
    };
  }

  /** Runs one of the server's own loops, and runs it again if it fails. */
  function keepUp(signal: AbortSignal, loop: () => Promise<void>): Promise<void> {
    return repeat(clock, LOOK_MS, signal, () =>
      loop().catch((error) => log.error(describeError(error))),
    );
  }

  app.commands.register(app.pairing.command);
  app.commands.register(channelsCommand(channels, outbox, undelivered));
  channels.follow();
  const taking = { signal: accepting.signal, log, now: clock.now };
  const answering = Promise.all([
    keepUp(accepting.signal, () => work(downloads, files.handle, taking)),
    keepUp(accepting.signal, () => work(inbox, answer, taking)),
    keepUp(accepting.signal, async () => {
      applyEdits();
      await open.closeIdle();
    }),
    ...app.ticks.map((tick) => keepUp(accepting.signal, () => tick(accepting.signal))),
  ]);
  const delivering = keepUp(sending.signal, () =>
    work(outbox, replies.deliver, { ...taking, signal: sending.signal }),
  );

  async function flush(): Promise<void> {
    sending.abort();
    await delivering;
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
