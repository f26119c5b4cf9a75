// The worker: answers the jobs of one inbox, each in its conversation's session.

import type { Inbox } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { State } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import type { Send } from "../engine/turn.ts";
import { serverWork, type Waiting } from "./activities.ts";
import { createConversations } from "./conversations.ts";
import type { LaterMessages } from "./later-messages.ts";
import type { Log } from "./log.ts";
import type { Looks } from "./looks.ts";
import type { Progress } from "./progress/index.ts";
import type { RunCommand } from "./run-command.ts";
import { runningTurns } from "./running.ts";
import { createAnswer } from "./turns.ts";

export interface WorkerOptions {
  inbox: Inbox;
  /** Where it records which session each conversation is in. */
  store: State;
  log: Pick<Log, "error">;
  send: Send;
  runCommand: RunCommand;
  laterMessages: LaterMessages;
  /** Connects a turn to its chat, to show that it is typing or to ask a question. */
  attend(from: Origin, until: AbortSignal): Promise<Pick<Caller, "emit" | "ui">>;
  /** Shows a long turn's progress in its chat. */
  follow?: Progress["follow"];
  /** So that /stop can also drop messages whose files are still being fetched. */
  downloads?: Waiting;
  /** Answers read-only commands during a turn. */
  looks?: Looks;
}

export function createWorker(app: App, options: WorkerOptions) {
  const { engine, outbox, stopping, storage } = app;
  const { store, inbox, downloads, looks } = options;
  const conversations = createConversations(app, store);
  const runs = runningTurns((from) => engine.hooks().whyCancelled(from));
  stopping.add(serverWork({ runs, inbox, outbox, downloads, everywhere: storage.peers?.turns }));
  const send = looks?.aroundSend(options.send) ?? options.send;
  const answer = createAnswer(app, { ...options, send }, conversations, runs);
  return { conversations, runs, answer: looks?.aroundAnswer(answer, conversations) ?? answer };
}
