// Answers one job from the inbox. After a crash at any line the job runs again from the top, so
// every step is idempotent.

import { parseCommand } from "../../../src/core/command.ts";
import { type Answer, hasBegun, type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Reply, UserMessage } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import { identityOf, placeOf } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { App } from "../base/app.ts";
import { handedOn } from "../core/addresses.ts";
import { answerOf } from "../core/answer.ts";
import type { Button } from "../core/channel.ts";
import type { JobFollower } from "../core/followers.ts";
import { problemWith, typedIn } from "../core/message-text.ts";
import { type EntryRef, post } from "../core/outbox.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import { URGENT } from "./admit.ts";
import type { Conversations } from "./conversations.ts";
import type { Progress } from "./progress/index.ts";
import type { Running } from "./running.ts";
import type { WorkerOptions } from "./worker.ts";

/** A message is given up after it has crashed the server this many times. */
const MOST_CRASHES = 10;
const GO_ON: Button[] = [
  { label: "Go on", line: "go on" },
  { label: "Stop", line: "/stop" },
];

type View = ReturnType<Progress["follow"]>;
type Run = ReturnType<Running["add"]>;
/** `lead` is the part of the answer that came before a limit, or an approval request, ended the turn. */
type Result = Omit<Answer, "job"> & { lead?: string; entry?: EntryRef; isCommandError?: boolean };
interface Watchers {
  view: View;
  follower?: JobFollower;
}

export function createAnswer(
  { engine, outbox, people }: App,
  options: WorkerOptions,
  conversations: Conversations,
  runs: Running,
) {
  const { inbox, log } = options;
  const slots = new Slots();

  async function handle(job: Job<Incoming>): Promise<void> {
    const { from } = job.data;
    // The sender may have lost their role since the message was admitted.
    const role = people.roleOf(from);
    if (!role) return await inbox.finish(job);

    using run = runs.add(job);
    if (from.delegate && (await engine.hooks().pauseJob(job))) return;
    const sender = { ...from, role };
    const chat = await options.attend(from, run.over);
    const view = options.follow?.(job, sender, run.over);
    const [followJob] = engine.hooks().all("followJob");
    await using follower = await followJob?.(job, run.signal);
    const emit: Caller["emit"] = (event) => {
      view?.observe(event);
      follower?.observe(event);
      chat.emit(event);
    };
    const caller = { ...chat, emit, sender, signal: run.signal };
    let result: Result;
    try {
      result = await answer(job, caller, run, { view, follower });
    } catch (error) {
      // The job stays in the inbox, for the next start.
      if (run.wasCutOff()) return;
      reportIfNotStarted(job, caller, error);
      const text = run.signal.aborted ? "" : failure(describeError(error), caller);
      result = { text, failed: true };
    }
    // The job stays in the inbox, and is paused when it is next taken.
    if (from.delegate && result.limit?.allowance === "message") return await inbox.save(job, 0);

    const { lead, entry, isCommandError, ...ending } = result;
    // Output hooks see only the turn's closing words, and may drop them. `lead` is always sent.
    const text = joined(lead, await engine.hooks().output({ job, ...ending }));
    const to = placeOf(from);
    const { text: _text, awaitsOwner: _waits, outside: _outside, limit, ...about } = ending;
    const buttons = limit?.allowance === "message" && !from.schedule ? GO_ON : undefined;
    const scheduled = from.schedule && { id: from.schedule.job, name: from.name };
    const content = { text, about, buttons, entry, isCommandError, job: scheduled };
    run.unlist();
    if (text && to) await post(outbox, to, content, { id: `${job.id}:reply` });
    await inbox.finish(job);
  }

  async function answer(
    job: Job<Incoming>,
    caller: Caller,
    run: Run,
    { view, follower }: Watchers,
  ): Promise<Result> {
    const { mayStart } = run;
    run.throwIfCancelled();
    await using held = await conversations.open(job.data, mayStart);
    await follower?.enter(held.session);
    const begun = hasBegun(job, held.session);
    const outcome = begun ? undefined : await options.runCommand(messageOf(job), held, caller);
    const { session } = held;
    // An urgent command runs in a session of its own, whose id would mislead the sender.
    const about = job.lane.endsWith(URGENT) ? {} : { session: session.id, agent: session.agent.id };
    await follower?.enter(session);
    if (outcome && "text" in outcome) {
      await follower?.settle(caller);
      return { ...about, ...outcome, failed: false };
    }

    using _slot = await slots.take(session.agent.id, session.agent.maxConcurrency, mayStart);
    run.throwIfCancelled();
    view?.useModel(session.llm);
    const reply = await runTurn(job, outcome ?? null, session, caller);
    await follower?.settle(caller);
    const entry = lastMessageIn(session);
    if (reply.stopReason === "aborted") caller.signal.throwIfAborted();
    const problem = problemWith(reply);
    const { limit, awaitsOwner } = reply;
    const { schedule, delegate } = job.data.from;
    const lead = (limit || awaitsOwner) && !delegate ? reply.earlierText : undefined;
    if (limit) {
      // A person is told of a limit once, however many later turns run into it.
      const isSilent = limit.repeated && !schedule;
      return { ...about, text: isSilent ? "" : (problem ?? ""), failed: true, limit, lead, entry };
    }
    const said = lead ? textOf(reply) : answerOf(reply);
    const nothing = job.data.message.content.length === 0 || schedule ? "" : "(no answer)";
    const text = joined(said.trim(), problem && failure(problem, caller)) || nothing;
    const outside = handedOn(text, { session, sender: caller.sender });
    return { ...about, text, failed: Boolean(problem), awaitsOwner, outside, lead, entry };
  }

  /** A null message is in the session already, and its turn resumes where it stopped. */
  async function runTurn(
    job: Job<Incoming>,
    message: UserMessage | null,
    session: Session,
    caller: Caller,
  ): Promise<Reply> {
    if (!message) await dropSteered(job.lane, session);
    const last = session.messages.at(-1);
    const ended = last?.role === "assistant" && !["tool_use", "aborted"].includes(last.stopReason);
    const wasPaused = ended && last.limit && job.data.from.delegate;
    if (!message && ended && !wasPaused) return last;

    if (job.interrupted) {
      job.data.crashes = (job.data.crashes ?? 0) + 1;
      if (job.data.crashes > MOST_CRASHES) {
        throw new Error("The server went down each time it worked on that, so it is set aside.");
      }
      await inbox.save(job);
    }
    const { from } = job.data;
    const later = options.laterMessages(job, session, caller.signal);
    const steer: Caller["steer"] = async (add) => {
      // The turn keeps the role that it began with, so a sender who has lost it may not steer.
      if (people.roleOf(from) === caller.sender.role) await later.steer?.(add);
    };
    return await options.send(session, message, { ...caller, ...later, steer });
  }

  /** A crash can come after a message has steered a turn, and before its job was removed. */
  async function dropSteered(lane: string, session: Session): Promise<void> {
    for (const job of await inbox.waiting(lane)) if (hasBegun(job, session)) await inbox.drop(job);
  }

  /** The engine measures a turn, but one can fail or be stopped before it gets there. */
  function reportIfNotStarted(job: Job<Incoming>, caller: Caller, error: unknown): void {
    const queued = engine.monitor.queued();
    if (queued?.turn || parseCommand(typedIn(job.data.message))) return;
    engine.monitor.report({
      type: "turn",
      from: caller.sender,
      startedAt: queued?.startedAt,
      outcome: caller.signal.aborted ? "stopped" : "failed",
      reason: "not_started",
      error: describeError(error),
    });
  }

  /** The cause may name files, servers or spending, which only an owner or admin may know of. */
  function failure(cause: string, { sender }: Caller): string {
    log.error(`A turn for ${identityOf(sender)} failed. ${cause}`);
    const isPrivate = sender.role !== "user" && !sender.group;
    return isPrivate ? cause : "That did not work. Try again, or ask the owner to see the log.";
  }

  return (job: Job<Incoming>) => engine.monitor.forJob(job.data, () => handle(job));
}

function lastMessageIn(session: Session): EntryRef | undefined {
  const last = session.log.entries.findLast(({ type }) => type === "message");
  return last && { id: last.id, timestamp: last.timestamp };
}

function joined(...paragraphs: (string | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}
