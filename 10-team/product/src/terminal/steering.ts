// The chat at a keyboard. One loop puts what is typed in the inbox, and another takes turns from it.
import { randomUUID } from "node:crypto";
import { type Inbox, type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import { userMessage } from "../../../src/core/messages.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Stopping } from "../base/stop/index.ts";
import type { Limits } from "../config/limits.ts";
import { typedIn } from "../core/message-text.ts";
import { steering } from "../core/steering.ts";
import { activityId, isStopOrRunning, type TurnActivity } from "../core/stopping.ts";
import { excerpt } from "../lib/text.ts";
import { onRequest } from "./on-request.ts";
import { leaves, Prompt } from "./prompt.ts";
import type { Terminal } from "./terminal.ts";

interface Chat {
  session: Session;
  inbox: Inbox;
  terminal: Terminal;
  limits: Limits;
  stopping: Stopping;
  opening?: UserMessage;
  leaving?: boolean;
}

export type Listener = Pick<Caller, "steer" | "ui">;
type Respond = (message: UserMessage, signal: AbortSignal, listener: Listener) => Promise<void>;

export async function steerableChat(chat: Chat, respond: Respond): Promise<void> {
  const { inbox, terminal } = chat;
  const lane = TERMINAL.conversation;
  const prompt = new Prompt(terminal, chat.limits, () => chat.session, atOnce);
  const isStale = ({ session = chat.session.id }: Incoming) => session !== chat.session.id;
  /** The ids of the jobs that were entered here. Any other turn comes unasked. */
  const entered = new Set<string | undefined>();
  const closing = new AbortController();

  /** The turn that is under way. To stop it is to press Ctrl-C. */
  let underWay: TurnActivity[] = [];
  chat.stopping.add({ turns: async () => underWay });

  async function atOnce(line: string): Promise<void> {
    const { report, stop } = await chat.stopping.plan(line, TERMINAL);
    // The turn itself says that it has stopped.
    const rest = report.replace(/^Stopped\. ?/, "");
    if (rest) terminal.screen.note(rest);
    await stop();
  }

  function jobFor(message: UserMessage, id: string = randomUUID(), followUp = false) {
    entered.add(id);
    return { id, lane, data: { from: TERMINAL, message, followUp } };
  }

  /** Leaving is a command like any other, so it too waits for the lines before it. */
  async function listen(): Promise<void> {
    for (let line = await prompt.read(); line; line = await prompt.read()) {
      const message = userMessage(leaves(line.text) ? "/exit" : line.text);
      await inbox.add(jobFor(message, line.id, line.followUp));
    }
    closing.abort();
    await inbox.add(jobFor(userMessage("/exit")));
  }

  /** Shows why the model is about to speak: a line that was waiting, or a note that woke it. */
  function announce({ job, notes = [] }: UserMessage): void {
    prompt.reached(job);
    for (const note of notes) terminal.screen.note(`\n${excerpt(note, 200)}`);
  }

  const steer: Caller["steer"] = async (add) => {
    for (const job of await inbox.waiting(lane)) if (isStale(job.data)) await inbox.drop(job);
    const deliver = steering(inbox, TERMINAL, chat.session);
    await deliver?.(async (message) => {
      const heard = await add(message);
      if (heard) announce(message);
      return heard;
    });
  };

  function takeBack(): void {
    for (const { id, text } of prompt.takeBack()) void inbox.drop(jobFor(userMessage(text), id));
  }

  async function answer(message: UserMessage, signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", takeBack);
    prompt.setBusy(true);
    async function stop(): Promise<void> {
      if (underWay.includes(turn)) terminal.host.emit("SIGINT");
    }
    const turn: TurnActivity = {
      id: activityId(message.job ?? ""),
      what: "This chat's turn",
      from: TERMINAL,
      stop,
    };
    underWay = isStopOrRunning(typedIn(message)) ? [] : [turn];
    announce(message);
    const isExpected = () => entered.has(message.job);
    const ui = onRequest(terminal, { isExpected, closed: closing.signal });
    await respond(message, signal, { steer, ui }).catch((error) => terminal.screen.error(error));
    underWay = [];
    const { draft } = terminal;
    terminal.draft = undefined;
    prompt.offer(draft);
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
