// What a server needs of the other servers that share its storage. A lone server has no `Peers`.

import type { Command } from "../../../src/core/command.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Sessions } from "../base/sessions/index.ts";
import type { Stopping } from "../base/stop/index.ts";
import type { Activity } from "../core/activity.ts";
import type { Health } from "../core/channel.ts";
import type { Log } from "./log.ts";
import type { Running } from "./running.ts";

export interface Peers {
  /** A gateway runs the channels, and a worker runs turns. One process may be both. */
  isGateway: boolean;
  isWorker: boolean;
  /** How many turns this process runs at once. */
  mostTurns: number;
  turns: SharedTurns;
  notices: Notices;
  /** Returns loops for the server to run, and a wrapper for commands that only the gateway can run. */
  join(server: Joining): {
    loops: ((signal: AbortSignal) => Promise<void>)[];
    share(command: Command): Command;
  };
  /** Resolves if another gateway has taken this one's place. */
  ousted: Promise<Error>;
  health(): Health;
  /** Waits until the storage can be reached. False if `signal` is aborted first. */
  reachable(signal: AbortSignal): Promise<boolean>;
}

export interface Joining {
  runs: Running;
  log: Log;
  sessions: Sessions;
  stopping: Stopping;
  activities(): Promise<Activity[]>;
  attend(from: Origin, until: AbortSignal): Promise<unknown>;
}

/** The turns that are under way in any process. */
export interface SharedTurns {
  find(conversation: string): Promise<Job<Incoming> | undefined>;
  all(): Promise<Job<Incoming>[]>;
  isBusy(conversation: string): Promise<boolean>;
  stop(jobs: Job<Incoming>[]): Promise<void>;
}

/** Messages between processes. Delivery is at most once, so use a queue for what must arrive. */
export interface Notices {
  tell(topic: string, notice: unknown): void;
  /** Resolves once every notice so far has been sent, or lost. */
  flush(): Promise<void>;
  /** Notices arrive in the order that they were sent. */
  hear<Notice>(topic: string, listener: (notice: Notice) => void): void;
  /** Resolves once every notice that was sent before this call has reached its listeners. */
  catchUp(): Promise<void>;
}
