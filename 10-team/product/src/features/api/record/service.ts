// The bulk of the records. It is loaded when a conversation that has one is first used.
import type { Incoming } from "../../../../../src/core/inbox.ts";
import type { Job } from "../../../../../src/core/queue.ts";
import type { App } from "../../../base/app.ts";
import type { DeferredCall } from "../../../core/followers.ts";
import type { Outgoing } from "../../../core/outbox.ts";
import { changeDeferred } from "./calls.ts";
import type { Files } from "./files.ts";
import { followJob } from "./follower.ts";
import type { Live } from "./live.ts";
import { type Arrival, acceptMessage } from "./messages.ts";
import { recordOutgoing } from "./outgoing.ts";
import { recordReader } from "./read.ts";
import { openRecords } from "./records.ts";
import { forgetSession } from "./sessions.ts";
import { seedFromSession } from "./snapshot.ts";

export type Service = ReturnType<typeof startService>;

export function startService(app: App, live: Live, files: Files) {
  const records = openRecords(app, {
    seed: (edit) => seedFromSession(app, edit),
    changed: (source) => live.tell({ source }),
  });

  return {
    ...recordReader(app, records, live),
    accept: (arrival: Arrival, send: () => Promise<void>) =>
      acceptMessage(app, records, arrival, send),
    follow: (job: Job<Incoming>, stopped: AbortSignal) =>
      followJob(app, { records, live }, job, stopped),
    posted: (job: Job<Outgoing>) =>
      records.edit(job.data.to.chat, (edit) => recordOutgoing(edit, job, files)),
    changeCall: (source: string, callId: string, change: DeferredCall) =>
      records.edit(source, (edit) => changeDeferred(edit, change, callId)),
    forget: (source: string, session: string) =>
      records.edit(source, (edit) => forgetSession(edit, session)),
  };
}
