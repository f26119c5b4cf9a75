// The bulk of the records. It is loaded when a conversation that has one is first used.
import type { Incoming } from "../../../../../src/core/inbox.ts";
import type { Job } from "../../../../../src/core/queue.ts";
import type { App } from "../../../base/app.ts";
import type { DeferredCall } from "../../../core/followers.ts";
import type { Outgoing } from "../../../core/outbox.ts";
import type { NewMessage } from "../../../http/record.ts";
import { redactAll } from "../../../lib/secrets.ts";
import { changeDeferred } from "./calls.ts";
import type { Edit } from "./edit.ts";
import type { Files } from "./files.ts";
import { followJob } from "./follower.ts";
import type { Live } from "./live.ts";
import { type Arrival, acceptMessage } from "./messages.ts";
import { recordOutgoing } from "./outgoing.ts";
import { checkConditions } from "./queued.ts";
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
    accept(arrival: Arrival, send: () => Promise<void>, conditions?: NewMessage) {
      const check = async (edit: Edit) => conditions && checkConditions(edit, conditions, app);
      return acceptMessage(records, arrival, { check, send });
    },
    follow: (source: string, job: Job<Incoming>, stopped: AbortSignal) =>
      followJob(app, { records, live, source }, job, stopped),
    posted: (job: Job<Outgoing>) =>
      records.edit(job.data.to.chat, (edit) => recordOutgoing(app, files, edit, job)),
    changeCall(source: string, callId: string, change: DeferredCall) {
      const masked = redactAll(change, app.secretsOf());
      return records.edit(source, (edit) => changeDeferred(edit, masked, callId));
    },
    forget: (source: string, session: string) =>
      records.edit(source, (edit) => forgetSession(edit, session)),
  };
}
