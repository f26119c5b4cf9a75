// Answers one job from the inbox. The server may die at any line of this, and the job will then be
// run again from the top, so each step is one that is safe to repeat.

import {
  type Answer,
  hasBegun,
  type Inbox,
  type Incoming,
  messageOf,
} from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Reply, UserMessage } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import { identityOf, type Origin, placeOf } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { People } from "../base/roles/people.ts";
import { handedOn } from "../core/addresses.ts";
import { answerOf } from "../core/answer.ts";
import type { Button } from "../core/channel.ts";
import { problemWith } from "../core/message-text.ts";
import { type Outbox, post } from "../core/outbox.ts";
import type { Send } from "../engine/turn.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import { URGENT } from "./admit.ts";
import type { Conversations } from "./conversations.ts";
import type { LaterMessages } from "./later-messages.ts";
import type { Log } from "./log.ts";
import type { RunCommand } from "./run-command.ts";
import type { Running } from "./running.ts";

/** A message that brings the server down must not do so for ever. */
const MOST_CRASHES = 10;
const GO_ON: Button[] = [
  { label: "Go on", line: "go on" },
  { label: "Stop", line: "/stop" },
];

type Run = ReturnType<Running["add"]>;
/** `lead` is the part of the answer that came before a limit, or an approval request, ended the turn. */
type Said = Omit<Answer, "job"> & { lead?: string };

export interface TurnOptions {
  inbox: Inbox;
  outbox: Outbox;
  people: People;
  send: Send;
  log: Pick<Log, "info" | "warn" | "error">;
  conversations: Conversations;
  runCommand: RunCommand;
  running: Running;
  laterMessages: LaterMessages;
  output(answer: Answer): Promise<string>;
  /** Puts a teammate's job back, and gives true, if its allowance of model calls is used up. */
  pauseJob(job: Job<Incoming>): Promise<boolean>;
  attend(from: Origin, until: AbortSignal): Promise<Pick<Caller, "emit" | "ui">>;
}

export function turns(options: TurnOptions) {
  const { inbox, outbox, people, log } = options;
  const slots = new Slots();

  async function handle(job: Job<Incoming>): Promise<void> {
    const { from } = job.data;
    // Asked now, and not when the message came: the role may have been taken away since.
    const role = people.roleOf(from);
    if (!role) return await inbox.finish(job);

    using run = options.running.add(job);
    if (from.delegate && (await options.pauseJob(job))) return;
    const caller = {
      ...(await options.attend(from, run.over)),
      sender: { ...from, role },
      signal: run.signal,
    };
    let said: Said;
    try {
      said = await answer(job, caller, run);
    } catch (error) {
      // The job stays in the inbox, for the next start.
      if (run.wasCutOff()) return;
      const text = run.signal.aborted ? "" : failure(describeError(error), caller);
      said = { text, failed: true };
    }
    // The job stays in the inbox, and is paused when it is next taken.
    if (from.delegate && said.limit?.allowance === "message") return await inbox.save(job, 0);

    const { lead, ...ending } = said;
    // Features read the words with which such a turn ends, and may drop them. The answer still goes.
    const text = joined(lead, await options.output({ job, ...ending }));
    const to = placeOf(from);
    const { text: _said, awaitsOwner: _waits, outside: _outside, limit, ...about } = ending;
    const buttons = limit?.allowance === "message" && !from.schedule ? GO_ON : undefined;
    if (text && to) await post(outbox, to, { text, about, buttons }, { id: `${job.id}:reply` });
    await inbox.finish(job);
  }

  async function answer(job: Job<Incoming>, caller: Caller, run: Run): Promise<Said> {
    const { mayStart } = run;
    run.throwIfCancelled();
    await using held = await options.conversations.open(job.data, mayStart);
    const begun = hasBegun(job, held.session);
    const outcome = begun ? undefined : await options.runCommand(messageOf(job), held, caller);
    const { session } = held;
    // An urgent command's session is a stand-in, and not the one that its sender is in.
    const about = job.lane.endsWith(URGENT) ? {} : { session: session.id, agent: session.agent.id };
    if (typeof outcome === "string") return { ...about, text: outcome, failed: false };

    using _slot = await slots.take(session.agent.id, session.agent.maxConcurrency, mayStart);
    run.throwIfCancelled();
    const reply = await runTurn(job, outcome ?? null, session, caller);
    if (reply.stopReason === "aborted") caller.signal.throwIfAborted();
    const problem = problemWith(reply);
    const { limit, awaitsOwner } = reply;
    const { schedule, delegate } = job.data.from;
    const lead = (limit || awaitsOwner) && !delegate ? reply.earlierText : undefined;
    if (limit) {
      // Mail and wake-ups that come later are in the session, and need not ask again.
      const isSilent = limit.repeated && !schedule;
      return { ...about, text: isSilent ? "" : (problem ?? ""), failed: true, limit, lead };
    }
    const said = lead ? textOf(reply) : answerOf(reply);
    const nothing = job.data.message.content.length === 0 || schedule ? "" : "(no answer)";
    const text = joined(said.trim(), problem && failure(problem, caller)) || nothing;
    const outside = handedOn(text, { session, sender: caller.sender });
    return { ...about, text, failed: Boolean(problem), awaitsOwner, outside, lead };
  }

  /** With no message, the session has it already, and the turn goes on from where it got to. */
  async function runTurn(
    job: Job<Incoming>,
    message: UserMessage | null,
    session: Session,
    caller: Caller,
  ): Promise<Reply> {
    if (!message) await dropHeard(job.lane, session);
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
      // The turn has the role that it began with, which its sender may have lost since.
      if (people.roleOf(from) === caller.sender.role) await later.steer?.(add);
    };
    return await options.send(session, message, { ...caller, ...later, steer });
  }

  /** A crash can come after a message has steered a turn, and before its job was removed. */
  async function dropHeard(lane: string, session: Session): Promise<void> {
    for (const job of await inbox.waiting(lane)) if (hasBegun(job, session)) await inbox.drop(job);
  }

  /** The cause may name files, servers or spending, which are not a plain user's business. */
  function failure(cause: string, { sender }: Caller): string {
    log.error(`A turn for ${identityOf(sender)} failed. ${cause}`);
    const isPrivate = sender.role !== "user" && !sender.group;
    return isPrivate ? cause : "That did not work. Try again, or ask the owner to see the log.";
  }

  return handle;
}

function joined(...paragraphs: (string | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}
