// Answers read-only commands while their conversation's turn runs. The process that runs the turn
// does it, since only that one has the session open and knows how far the turn has got.

import { parseCommand } from "../../../src/core/command.ts";
import type { Inbox, Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import { typedIn } from "../core/message-text.ts";
import { isSameChat } from "../core/origins.ts";
import { post } from "../core/outbox.ts";
import { dueLooks, type TurnClock, turnClock } from "../engine/looking.ts";
import type { Send } from "../engine/turn.ts";
import { describeError } from "../lib/errors.ts";
import type { Conversations } from "./conversations.ts";
import type { Log } from "./log.ts";
import { asMarkdown } from "./run-command.ts";

const TOPIC = "command-waits";
/** With no reason given, `abort` builds an error and its stack trace. */
const OVER = "The turn is over.";

interface Busy {
  /** Who started the turn. */
  from: Origin;
  clock: TurnClock;
  /** False while the job is itself a command, whose effect a later command must see. */
  isTurn: boolean;
  conversations: Conversations;
  /** Aborted before the lane is freed. Whatever still waits is then left to the worker. */
  over: AbortController;
  /** The latest pass over the lane. The next waits for it, so that replies keep their order. */
  pass: Promise<void>;
}

type Answer = (job: Job<Incoming>) => Promise<void>;

export type Looks = ReturnType<typeof createLooks>;

export function createLooks(app: App, log: Pick<Log, "error">) {
  const { engine, inbox, outbox, people, now } = app;
  const notices = app.storage.peers?.notices;
  /** By lane. */
  const busy = new Map<string, Busy>();
  notices?.hear<string>(TOPIC, check);

  function check(lane: string): void {
    const turn = busy.get(lane);
    if (!turn?.isTurn) return;
    turn.pass = turn.pass
      .then(() => answerDue(lane, turn))
      .catch((error) => log.error(`A command waits for the turn to end. ${describeError(error)}`));
  }

  async function answerDue(lane: string, turn: Busy): Promise<void> {
    const { clock, conversations } = turn;
    const over = turn.over.signal;
    const waiting = await inbox.waiting(lane);
    if (!waiting.some(isCommand)) return;
    const session = await conversations.peek(lane);
    if (!session) return;

    for (const job of dueLooks(waiting, engine.commands, session.agent.id)) {
      const { from, message } = job.data;
      const role = people.roleOf(from);
      if (!role || over.aborted) continue;
      // Under `dm_scope: main`, the turn may be someone else's, in another chat.
      const namesTools = !from.group && (role === "owner" || isSameChat(from, turn.from));
      const turnStatus = clock.describe({ namesTools });
      const caller = { sender: { ...from, role }, signal: over, turnStatus };
      const outcome = await engine.commands.look(typedIn(message), session, caller);
      if (over.aborted) return;

      const about = { session: session.id, agent: session.agent.id, failed: false };
      const answer = { ...about, job, text: asMarkdown(outcome.text ?? ""), duringTurn: true };
      const text = await engine.hooks().output(answer);
      const content = { text, about, isCommandError: outcome.failed };
      // The id is the one that the worker gives, so a job that also runs there is answered once.
      if (text) await post(outbox, from, content, { id: `${job.id}:reply` });
      await inbox.drop(job);
    }
  }

  /** Wraps the worker's handling of a job, so that a turn is known of while it waits to start. */
  function aroundAnswer(answer: Answer, conversations: Conversations): Answer {
    return async (job) => {
      const turn: Busy = {
        from: job.data.from,
        clock: turnClock(now),
        isTurn: !isCommand(job) && !job.data.from.agent,
        conversations,
        over: new AbortController(),
        pass: Promise.resolve(),
      };
      busy.set(job.lane, turn);
      try {
        await answer(job);
      } finally {
        // The lane's next job may have begun already.
        if (busy.get(job.lane) === turn) busy.delete(job.lane);
        turn.over.abort(OVER);
      }
    };
  }

  function aroundSend(send: Send): Send {
    return (session, message, caller) => {
      const lane = caller.sender.conversation;
      const turn = busy.get(lane);
      if (turn) turn.isTurn = true;
      check(lane);
      const emit: typeof caller.emit = (event) => {
        turn?.clock.observe(event);
        caller.emit(event);
      };
      return send(session, message, { ...caller, emit }).finally(() => turn?.over.abort(OVER));
    };
  }

  const add: Inbox["add"] = async (job, most) => {
    const outcome = await inbox.add(job, most);
    if (outcome !== "stored" || !isCommand(job)) return outcome;
    if (busy.has(job.lane)) check(job.lane);
    else notices?.tell(TOPIC, job.lane);
    return outcome;
  };

  return {
    aroundAnswer,
    aroundSend,
    /** The inbox for messages from channels. It tells a running turn when a command arrives. */
    inbox: { ...inbox, add },
  };
}

function isCommand({ data }: Job<Incoming>): boolean {
  return parseCommand(typedIn(data.message)) !== undefined;
}
