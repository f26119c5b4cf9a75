// The chat with the message editor. One loop adds typed lines to the inbox, and another runs them.
import { randomUUID } from "node:crypto";
import { type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import { userMessage } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import { typedIn } from "../core/message-text.ts";
import { steering } from "../core/steering.ts";
import { activityId, isStopOrRunning, type TurnActivity } from "../core/stopping.ts";
import { turnClock } from "../engine/looking.ts";
import type { Send } from "../engine/turn.ts";
import { excerpt } from "../lib/text.ts";
import type { Chat } from "./chat.ts";
import { terminalLooks } from "./looks.ts";
import { onRequest } from "./on-request.ts";
import { isExit, Prompt } from "./prompt.ts";

export type Listener = Pick<Caller, "steer" | "ui"> & { send: Send };
type Respond = (message: UserMessage, signal: AbortSignal, listener: Listener) => Promise<void>;

export async function steerableChat(chat: Chat, respond: Respond): Promise<void> {
  const { inbox, terminal } = chat;
  const lane = TERMINAL.conversation;
  const prompt = new Prompt(terminal, chat.limits, () => chat.session, runNow);
  const looks = terminalLooks(chat, prompt);
  const isStale = ({ session = chat.session.id }: Incoming) => session !== chat.session.id;
  /** The ids of the jobs that the user entered. A question from any other turn is unexpected. */
  const entered = new Set<string | undefined>();
  const closing = new AbortController();

  /** The running turn, if any, for /running and /stop. Stopping it acts like Ctrl-C. */
  let running: TurnActivity[] = [];
  chat.stopping.add({ turns: async () => running });

  async function runNow(line: string): Promise<void> {
    const { report, stop } = await chat.stopping.plan(line, TERMINAL);
    // The turn prints its own "Stopped."
    const rest = report.replace(/^Stopped\. ?/, "");
    if (rest) terminal.screen.note(rest);
    await stop();
  }

  function jobFor(message: UserMessage, id: string = randomUUID(), followUp = false) {
    entered.add(id);
    return { id, lane, data: { from: TERMINAL, message, followUp } };
  }

  /** Exiting is queued like any other line, so it waits for the lines before it. */
  async function listen(): Promise<void> {
    for (let line = await prompt.read(); line; line = await prompt.read()) {
      const message = userMessage(isExit(line.text) ? "/exit" : line.text);
      await inbox.add(jobFor(message, line.id, line.followUp));
      looks.check();
    }
    closing.abort();
    await inbox.add(jobFor(userMessage("/exit")));
  }

  /** Shows what the model is about to answer: a waiting line, or a note from a background job. */
  function announce({ job, notes = [] }: UserMessage): void {
    prompt.echoWaiting(job);
    for (const note of notes) terminal.screen.note(`\n${excerpt(note, 200)}`);
  }

  const steer: Caller["steer"] = async (add) => {
    for (const job of await inbox.waiting(lane)) if (isStale(job.data)) await inbox.drop(job);
    const deliver = steering(inbox, TERMINAL, chat.session);
    await deliver?.(async (message) => {
      const added = await add(message);
      if (added) announce(message);
      return added;
    });
  };

  const send: Send = async (session, message, caller) => {
    const clock = turnClock(chat.now);
    await using _looking = looks.during(clock, caller.signal);
    const emit: Caller["emit"] = (event) => {
      clock.observe(event);
      caller.emit(event);
    };
    return await chat.send(session, message, { ...caller, emit });
  };

  function restoreWaiting(): void {
    for (const { id, text } of prompt.restoreWaiting())
      void inbox.drop(jobFor(userMessage(text), id));
  }

  async function answer(message: UserMessage, signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", restoreWaiting);
    prompt.setBusy(true);
    async function stop(): Promise<void> {
      if (running.includes(turn)) terminal.host.emit("SIGINT");
    }
    const turn: TurnActivity = {
      id: activityId(message.job ?? ""),
      what: "This chat's turn",
      from: TERMINAL,
      stop,
    };
    running = isStopOrRunning(typedIn(message)) ? [] : [turn];
    announce(message);
    const isExpected = () => entered.has(message.job);
    const ui = onRequest(terminal, { isExpected, closed: closing.signal });
    await respond(message, signal, { steer, ui, send }).catch((error) =>
      terminal.screen.error(error),
    );
    running = [];
    const { draft } = terminal;
    terminal.draft = undefined;
    prompt.prependDraft(draft);
  }

  if (chat.opening) await inbox.add(jobFor(chat.opening));
  prompt.setBusy(chat.opening !== undefined);
  const listening = listen();
  while (!chat.leaving) {
    const queued = await inbox.waiting(lane);
    prompt.setBusy(queued.length + prompt.waiting.length > 0);
    const job = await inbox.take(new AbortController().signal);
    if (!job) break;
    if (!isStale(job.data)) {
      await terminal.untilInterrupted((signal) => answer(messageOf(job), signal));
    }
    await inbox.finish(job);
  }
  prompt.close();
  await listening;
}
