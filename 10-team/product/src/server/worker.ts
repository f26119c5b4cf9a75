// The worker: answers the jobs of one inbox, each in its conversation's session.

import type { Store } from "../../../src/core/queue.ts";
import type { App } from "../base/app.ts";
import type { Waiting } from "./activities.ts";
import { serverWork } from "./activities.ts";
import { conversations } from "./conversations.ts";
import { running } from "./running.ts";
import type { TurnOptions } from "./turns.ts";
import { turns } from "./turns.ts";

interface Options
  extends Pick<TurnOptions, "inbox" | "log" | "send" | "attend" | "runCommand" | "laterMessages"> {
  /** Where it records which session each conversation is in. */
  store: Store;
  /** So that /stop can also drop messages whose files are still being fetched. */
  downloads?: Waiting;
}

export function createWorker(app: App, options: Options) {
  const { engine, agents, outbox, people, sessions, routing, stopping, storage, now } = app;
  const { store, inbox, log, send, attend, runCommand, laterMessages, downloads } = options;
  const open = conversations({ store, sessions, routing, agents, now });
  const runs = running((from) => engine.hooks().whyCancelled(from));
  stopping.add(serverWork({ runs, inbox, outbox, downloads, everywhere: storage.peers?.turns }));
  const { output, pauseJob } = engine.hooks();
  const answer = turns({
    inbox,
    outbox,
    people,
    log,
    send,
    attend,
    runCommand,
    laterMessages,
    output,
    pauseJob,
    conversations: open,
    running: runs,
  });
  return { conversations: open, runs, answer };
}
