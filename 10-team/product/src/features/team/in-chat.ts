// Runs teammates when there is no server. A chat's inbox is in memory, and a team's mail must survive
// a restart, so this starts the server's worker on a SQLite queue for that mail.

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
import { isMail } from "./mail.ts";
import { TEAMS } from "./store.ts";

const POLL_MS = 2000;

export function teamInChat(app: App) {
  const { options, workspace, cwd, terminal, store: memory, warn } = app;
  const chatInbox = memory.queue<Incoming>("inbox");
  const file = join(workspace, TEAMS, `chat-${hash("sha256", cwd).slice(0, 12)}.db`);

  /** Throws if another process has the file open. */
  async function openStore() {
    if (options.session === false)
      throw new Error("A team needs saved sessions. Leave out --no-session.");
    return await sqliteStore(file, app).catch((cause) => {
      const isTaken = describeError(cause).includes("already running");
      if (!isTaken) throw cause;
      throw new Error("Another chat is running the team for this folder. Use that one.");
    });
  }

  type Started = Awaited<ReturnType<typeof begin>>;
  const ending = new AbortController();
  let starting: Promise<Started> | undefined;
  let started: Started | undefined;
  let underWay = 0;
  let onChange = () => {};
  const report = (error: unknown) => warn(describeError(error));

  async function begin() {
    const store = await openStore();
    // The chat answers the lead's mail. A copy stays on disk until the mail is in the session.
    const [teammates, leadCopies] = [store.queue<Incoming>("inbox"), store.queue<Incoming>("lead")];
    const log = { info: warn, warn, error: warn };
    const worker = createWorker(app, {
      store,
      inbox: teammates,
      log,
      send: app.engine.send,
      attend: async () => ({ emit() {}, ui: onRequest(terminal) }),
      runCommand: async (typed) => typed,
      laterMessages: ({ data }, session) => ({ steer: steering(teammates, data.from, session) }),
    });
    const polling = setInterval(
      () => Promise.try(worker.runs.stopCancelled).catch(report),
      POLL_MS,
    ).unref();
    async function handle(job: Job<Incoming>): Promise<void> {
      underWay++;
      await worker.answer(job).finally(() => {
        underWay--;
        onChange();
      });
    }
    for (const job of await leadCopies.waiting()) await chatInbox.add(job);
    const working = workOn(teammates, handle, { signal: ending.signal, log, clock: app });
    working.catch(report).finally(() => clearInterval(polling));
    return { store, teammates, leadCopies, open: worker.conversations, runs: worker.runs, working };
  }

  async function start(): Promise<Started> {
    starting ??= begin().catch((error) => {
      starting = undefined;
      throw error;
    });
    started = await starting;
    return started;
  }

  /** Starts the worker only if work is waiting, so that another chat in this folder can run it. */
  async function resume(): Promise<void> {
    // A script that starts a new session should not pay for a team that an earlier run left.
    const isWanted = terminal.ui || options.continue || options.session;
    if (options.command !== "chat" || !isWanted || !existsSync(file)) return;
    const store = await openStore();
    const waiting = await Promise.all(["inbox", "lead"].map((name) => store.queue(name).waiting()));
    await store.close();
    if (waiting.flat().length > 0) await start();
  }

  const isTeammateLane = (lane?: string) => Boolean(lane?.startsWith("team:"));
  const queueOf = (lane?: string) =>
    isTeammateLane(lane) && started ? started.teammates : chatInbox;

  /** Replaces the chat's inbox. It sends teammates' jobs to the queue on disk. */
  const inbox: Inbox = {
    ...chatInbox,
    async add(job, most) {
      if (isTeammateLane(job.lane)) return await (await start()).teammates.add(job, most);
      if (isMail(job) && (await (await start()).leadCopies.add(job, most)) === "full")
        return "full";
      return await chatInbox.add(job, most).finally(onChange);
    },
    async waiting(lane) {
      if (lane !== undefined) return await queueOf(lane).waiting(lane);
      return [...(await chatInbox.waiting()), ...((await started?.teammates.waiting()) ?? [])];
    },
    save: (job, due) => queueOf(job.lane).save(job, due),
    async drop(job) {
      await queueOf(job.lane).drop(job);
      if (isMail(job)) await started?.leadCopies.drop(job);
    },
  };

  /** The chat's in-memory state. While the worker runs, it is written to disk too. */
  const state: Pick<Store, "update"> = {
    async update<Value>(key: string, change: (old?: Value) => Value) {
      const onDisk = (await starting?.catch(() => undefined))?.store;
      const saved = await onDisk?.get<Value>(key);
      const value = await memory.update<Value>(key, (old) => change(old ?? saved));
      await onDisk?.update(key, () => value);
      return value;
    },
  };

  /** Called after the lead's turn, not when the job ends: a closing chat ends jobs unread. */
  async function dropCopy(message: UserMessage | null): Promise<void> {
    if (!message?.hops || !message.job) return;
    const data = { from: TERMINAL, message };
    await started?.leadCopies.drop({ id: message.job, lane: TERMINAL.conversation, data });
  }

  /** For `-p` and piped input, which would otherwise exit before the team has finished. */
  function untilDone(send: Send): Send {
    return async (session, message, caller) => {
      let reply = await send(session, message, caller);
      caller.signal.addEventListener("abort", () => onChange());
      while (started && !caller.signal.aborted) {
        const changed = new Promise<void>((resolve) => (onChange = resolve));
        const hasWaiting = hasWork(await started.teammates.waiting());
        // A job that has just left the queue is counted in `underWay` only after a tick.
        await new Promise(setImmediate);
        const isBusy = hasWaiting || underWay > 0;
        const job = (await chatInbox.waiting(TERMINAL.conversation)).find(isMail);
        if (job) {
          reply = await send(session, messageOf(job), caller);
          await inbox.drop(job);
        } else if (isBusy) await changed;
        else break;
      }
      return caller.signal.aborted ? { ...reply, stopReason: "aborted" } : reply;
    };
  }

  /** A turn that is cut off stays in the queue, and resumes at the next start. */
  async function stop(): Promise<void> {
    ending.abort();
    const worker = await starting?.catch(() => undefined);
    worker?.runs.holdBack();
    worker?.runs.cutOff();
    await worker?.working.catch(() => {});
    await worker?.open.closeIdle(0);
    await worker?.store.close();
  }

  const feature: Feature = {
    stages: { stop: "turns" },
    localQueues: { inbox, state },
    wrapSend: (next) => (session, message, caller) =>
      next(session, message, caller).finally(() =>
        caller.sender.delegate ? undefined : dropCopy(message),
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
