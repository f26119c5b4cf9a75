// Records one job of the inbox as the worker answers it. A failure here never fails the job.
import { parseCommand } from "../../../../../src/core/command.ts";
import type { AgentEvent } from "../../../../../src/core/events.ts";
import type { Incoming } from "../../../../../src/core/inbox.ts";
import type { Caller } from "../../../../../src/core/loop.ts";
import type { Job } from "../../../../../src/core/queue.ts";
import type { Session } from "../../../../../src/core/session.ts";
import type { App } from "../../../base/app.ts";
import type { JobFollower } from "../../../core/followers.ts";
import { typedIn } from "../../../core/message-text.ts";
import { describeError } from "../../../lib/errors.ts";
import { URGENT } from "../../../server/admit.ts";
import type { Edit } from "./edit.ts";
import { isMessage, type Underway } from "./entries.ts";
import { messageIdOf } from "./ids.ts";
import type { Live } from "./live.ts";
import { endWait, showMessage } from "./messages.ts";
import { turnProgress } from "./progress.ts";
import type { Records } from "./records.ts";
import { addEntries, followSession } from "./sessions.ts";
import { snapshotOf } from "./snapshot.ts";
import { markUndoable } from "./undoable.ts";

export async function followJob(
  app: App,
  { records, live, source }: { records: Records; live: Live; source: string },
  job: Job<Incoming>,
  stopped: AbortSignal,
): Promise<JobFollower> {
  const message = messageIdOf(source, job.id);
  /** An urgent command runs beside the turn, in a session of its own. */
  const progress = job.lane.endsWith(URGENT) ? undefined : turnProgress(app, live, source);
  const calls: Underway["calls"] = new Map();
  let session: Session | undefined;
  let leafId: string | null = null;
  let hasWarned = false;

  function warn(error: unknown): undefined {
    if (!hasWarned) app.warn(`The record of ${source} is behind. ${describeError(error)}`);
    hasWarned = true;
  }
  const write = (work: (edit: Edit) => Promise<void>) => records.edit(source, work).catch(warn);

  /** The session is read now, and written after the edits that are already waiting. */
  async function record(underway?: Underway): Promise<void> {
    if (!session || !progress) return;
    const snapshot = { ...snapshotOf(app, source, session), message, underway };
    await write(async (edit) => {
      // An approval's answer goes to the session that asked, even if the conversation has left it.
      const isAside = job.data.session && edit.head.session !== snapshot.session;
      if (!isAside) return await followSession(edit, snapshot);
      const { branch } = snapshot;
      const at = branch.findLastIndex(({ message }) => "job" in message && message.job === job.id);
      if (at !== -1) await addEntries(edit, { ...snapshot, branch: branch.slice(at) }, -1);
    });
  }

  function observe(event: AgentEvent): void {
    progress?.observe(event, session);
    if (event.type === "turn_start") calls.clear();
    else if (event.type === "tool_execution_start") calls.set(event.toolCallId, undefined);
    else if (event.type === "tool_execution_end") {
      calls.set(event.toolCallId, { ...event.result, isError: event.isError });
    }
    if (!/^(message_end|tool_execution_(start|end))$/.test(event.type)) return;
    const how = job.data.stopped ? "stopped" : "broken";
    void record({ calls: new Map(calls), aborted: stopped.aborted ? how : undefined });
  }

  async function settle(caller: Caller): Promise<void> {
    const [undoableTurn] = app.engine.hooks().all("undoableTurn");
    await record();
    if (!session || !progress || !undoableTurn) return;
    const turn = await undoableTurn(session, caller).catch(warn);
    const branch = session.branch().filter(isMessage);
    await write((edit) => markUndoable(edit, branch, turn));
  }

  // Any other message is taken when its session has it.
  const isCommand = parseCommand(typedIn(job.data.message)) !== undefined;
  if (message) await write((edit) => (isCommand ? endWait : showMessage)(edit, message));
  return {
    async enter(next) {
      if (next === session && next.leafId === leafId) return;
      [session, leafId] = [next, next.leafId];
      await record();
    },
    observe,
    settle,
    async [Symbol.asyncDispose]() {
      // An empty edit waits for those before it.
      await write(async () => {});
      progress?.end();
    },
  };
}
