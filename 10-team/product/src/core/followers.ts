// The hooks by which a feature follows all that happens in a conversation under the server, and those
// by which other features tell it what only they know.

import type { AgentEvent } from "../../../src/core/events.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { Message } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Button } from "./channel.ts";
import type { Outgoing } from "./outbox.ts";

/** Follows one job of the inbox until it is disposed of. It handles its own errors. */
export interface JobFollower extends AsyncDisposable {
  /** The job's session is open, or a command may have moved it to another session or branch. */
  enter(session: Session): Promise<void>;
  observe(event: AgentEvent): void;
  /** The command or the turn is over, and its answer is about to be sent. */
  settle(caller: Caller): Promise<void>;
}

/** What has become of a call that was saved for the owner's approval. */
export interface DeferredCall {
  request: string;
  state: "asked" | "refused" | "running" | "ok" | "failed" | "stopped" | "unknown";
  output?: string;
}

/** The latest turn whose changes to files can be reversed. */
export interface UndoableTurn {
  /** The id of the session's entry that began it. */
  opening: string;
  buttons: Button[];
}

declare module "../../../src/core/feature.ts" {
  interface Feature {
    /** Called as the worker takes a job. `stopped` is aborted if the job is stopped or cut off. */
    followJob?(job: Job<Incoming>, stopped: AbortSignal): Promise<JobFollower | undefined>;
    /**
     * Sees each message of the outbox as it is posted, and again before it is sent, so it must be
     * idempotent. If it throws the second time, the message is kept and tried again.
     */
    posted?(job: Job<Outgoing>): Promise<void>;

    /** If a call's result says that it waits for approval: its state, given the messages since. */
    deferredCall?(result: string, later: Message[]): Promise<DeferredCall | undefined>;
    /** Called when such a call is refused, starts or ends, and perhaps again after a crash. */
    deferredCallChanged?(session: string, callId: string, change: DeferredCall): Promise<void>;
    /** True until the request's call has been refused or has ended, and that has been published. */
    isDeferred?(request: string): Promise<boolean>;
    undoableTurn?(session: Session, caller: Caller): Promise<UndoableTurn | undefined>;
  }
}
