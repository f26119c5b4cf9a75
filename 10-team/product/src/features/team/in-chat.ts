// Runs teammates where there is no server. A plain chat's inbox is in memory, and a team's mail must
// outlive a restart, so this gives that mail a queue on disk, and works on it as a server would.

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { type Inbox, type Incoming, messageOf } from "../../../../src/core/inbox.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Job, Store } from "../../../../src/core/queue.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { sqliteStore } from "../../base/store/index.ts";
import { steering } from "../../core/steering.ts";
import type { Send } from "../../engine/turn.ts";
import { describeError } from "../../lib/errors.ts";
import { workOn } from "../../server/work.ts";
import { createWorker } from "../../server/worker.ts";
import { onRequest } from "../../terminal/on-request.ts";

const LOOK_MS = 2000;

export function teamInChat(app: App) {
  const { options, workspace, cwd, terminal, store: memory, warn } = app;
  const own = memory.queue<Incoming>("inbox");
  const file = join(workspace, ".state", "teams", `chat-${hash("sha256", cwd).slice(0, 12)}.db`);

  /** Throws if another process has it. */
  async function openStore() {
    if (options.session === false)
      throw new Error("A team needs saved sessions. Leave out --no-session.");
    return await sqliteStore(file, app).catch((cause) => {
      const isTaken = describeError(cause).includes("already running");
      throw isTaken
        ? new Error("Another chat is running the team for this folder. Use that one.")
        : cause;
    });
  }

  const ending = new AbortController();
  let starting: Promise<Started> | undefined;
  let started: Started | undefined;
  let underWay = 0;
  let onChange = () => {};
  const complain = (error: unknown) => warn(describeError(error));

  type Started = Awaited<ReturnType<typeof begin>>;

  async function begin() {
    const store = await openStore();
    // The lead's mail is answered by the chat. A copy stays here until it has reached the session.
    const [theirs, leads] = [store.queue<Incoming>("inbox"), store.queue<Incoming>("lead")];
    const log = { info: warn, warn, error: warn };
    const worker = createWorker(app, {
      store,
      inbox: theirs,
      log,
      send: app.engine.send,
      attend: async () => ({ emit() {}, ui: onRequest(terminal) }),
      runCommand: async (typed) => typed,
      laterMessages: ({ data }, session) => ({ steer: steering(theirs, data.from, session) }),
    });
    const looking = setInterval(
      () => Promise.try(worker.runs.stopCancelled).catch(complain),
      LOOK_MS,
    ).unref();
    async function handle(job: Job<Incoming>): Promise<void> {
      underWay++;
      await worker.answer(job).finally(() => {
        underWay--;
        onChange();
      });
    }
    for (const job of await leads.waiting()) await own.add(job);
    const working = workOn(theirs, handle, { signal: ending.signal, log, clock: app });
    working.catch(complain).finally(() => clearInterval(looking));
    return { store, theirs, leads, open: worker.conversations, runs: worker.runs, working };
  }

  async function start(): Promise<Started> {
    starting ??= begin().catch((error) => {
      starting = undefined;
      throw error;
    });
    started = await starting;
    return started;
  }

  /** Starts only if there is work, so that another chat in this folder can have the team. */
  async function resume(): Promise<void> {
    // A script that starts a new session has not asked to pay for a team that an earlier one left.
    const isWanted = terminal.ui || options.continue || options.session;
    if (options.command !== "chat" || !isWanted || !existsSync(file)) return;
    const store = await openStore();
    const waiting = [
      ...(await store.queue("inbox").waiting()),
      ...(await store.queue("lead").waiting()),
    ];
    await store.close();
    if (waiting.length > 0) await start();
  }

  const isTheirs = (lane?: string) => Boolean(lane?.startsWith("team:"));
  const queueOf = (lane?: string) => (isTheirs(lane) && started ? started.theirs : own);

  /** What the rest of the program uses. It is the chat's own, but for a team's lanes. */
  const inbox: Inbox = {
    ...own,
    async add(job, most) {
      if (isTheirs(job.lane)) return await (await start()).theirs.add(job, most);
      if (job.data.message.hops && (await (await start()).leads.add(job, most)) === "full")
        return "full";
      return await own.add(job, most).finally(onChange);
    },
    async waiting(lane) {
      if (lane !== undefined) return await queueOf(lane).waiting(lane);
      return [...(await own.waiting()), ...((await started?.theirs.waiting()) ?? [])];
    },
    save: (job, due) => queueOf(job.lane).save(job, due),
    async drop(job) {
      await queueOf(job.lane).drop(job);
      if (job.data.message.hops) await started?.leads.drop(job);
    },
  };

  /** The chat's own state, which is in memory. While there is a team, it is kept on disk too. */
  const state: Pick<Store, "update"> = {
    async update<Value>(key: string, change: (old?: Value) => Value) {
      const onDisk = (await starting?.catch(() => undefined))?.store;
      const saved = await onDisk?.get<Value>(key);
      const value = await memory.update<Value>(key, (old) => change(old ?? saved));
      await onDisk?.update(key, () => value);
      return value;
    },
  };

  /** Not when its job is finished, since a chat that is closing finishes jobs that it has not read. */
  async function heard(message: UserMessage | null): Promise<void> {
    if (!message?.hops || !message.job) return;
    const data = { from: TERMINAL, message };
    await started?.leads.drop({ id: message.job, lane: TERMINAL.conversation, data });
  }

  /** For `-p` and a pipe, which would end with the lead's turn and leave the team's work undone. */
  function untilDone(send: Send): Send {
    return async (session, message, caller) => {
      let reply = await send(session, message, caller);
      caller.signal.addEventListener("abort", () => onChange());
      while (started && !caller.signal.aborted) {
        const changed = new Promise<void>((resolve) => (onChange = resolve));
        const isBusy = hasWork(await started.theirs.waiting()) || (await isTaking());
        const job = (await own.waiting(TERMINAL.conversation)).find(
          ({ data }) => data.message.hops,
        );
        if (job) {
          reply = await send(session, messageOf(job), caller);
          await inbox.drop(job);
        } else if (isBusy) await changed;
        else break;
      }
      return caller.signal.aborted ? { ...reply, stopReason: "aborted" } : reply;
    };
  }

  /** A job that has just left the queue is not counted until the next moment. */
  async function isTaking(): Promise<boolean> {
    await new Promise(setImmediate);
    return underWay > 0;
  }

  /** A turn that is cut off stays in the queue, and goes on at the next start. */
  async function stop(): Promise<void> {
    ending.abort();
    const all = await starting?.catch(() => undefined);
    all?.runs.holdBack();
    all?.runs.cutOff();
    await all?.working.catch(() => {});
    await all?.open.closeIdle(0);
    await all?.store.close();
  }

  const feature: Feature = {
    stages: { stop: "turns" },
    localQueues: { inbox, state },
    wrapSend: (next) => (session, message, caller) =>
      next(session, message, caller).finally(() =>
        caller.sender.delegate ? undefined : heard(message),
      ),
    untilDone,
    started: () => resume().catch(() => {}),
    stop,
  };
  return { start, feature };
}

/** A paused teammate, and the mail behind it, wait for the person's next message. */
function hasWork(waiting: Job<Incoming>[]): boolean {
  const paused = new Set(waiting.flatMap(({ lane, data }) => (data.paused ? lane : [])));
  return waiting.some(({ lane }) => !paused.has(lane));
}
