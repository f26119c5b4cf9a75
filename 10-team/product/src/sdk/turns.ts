// Runs a program's turns. Prompts go through the inbox, so they and wake-ups share one queue.
import { type Incoming, messageOf } from "../../../src/core/inbox.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { Job } from "../../../src/core/queue.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import { steering } from "../core/steering.ts";
import { describeError } from "../lib/errors.ts";
import type { Conversation } from "./conversation.ts";
import type { Disposition, PromptOptions, SteeringMode } from "./types.ts";
import { pendingMessages, type Sent } from "./waiting.ts";

export type Turns = ReturnType<typeof takeTurns>;

export function takeTurns(chat: Conversation) {
  const { inbox } = chat.app;
  const lane = TERMINAL.conversation;
  const waiting = pendingMessages(chat);
  const closing = new AbortController();
  const modes = { steering: "all" as SteeringMode };
  let answering = false;
  /** Set while the agent is busy. `signal` is its latest turn's. */
  let run: { idle: PromiseWithResolvers<void>; signal?: AbortSignal; error?: unknown } | undefined;

  const isStale = ({ session = chat.session.id }: Incoming) => session !== chat.session.id;

  function busy() {
    run ??= { idle: Promise.withResolvers() };
    return run;
  }

  /** Resolves when the message has been accepted. */
  function submit(text: string, options: PromptOptions): Promise<Disposition> {
    const { promise, resolve, reject } = Promise.withResolvers<Disposition>();
    chat.mustBeOpen();
    if (run && !options.streamingBehavior) {
      throw new Error(
        'The agent is busy. Wait, or set streamingBehavior to "steer" or "followUp".',
      );
    }
    const queue = run && (options.streamingBehavior === "followUp" ? "followUp" : "steering");
    let accepted = false;
    const sent: Sent = {
      text,
      options,
      queue,
      control: new AbortController(),
      accept(disposition) {
        if (!accepted) options.preflightResult?.(disposition);
        accepted = true;
        resolve(disposition);
      },
      refuse(error) {
        reject(error);
        return !accepted;
      },
    };
    void waiting.add(sent).catch(sent.refuse).then(proceed);
    busy();
    return promise;
  }

  async function prompt(text: string, options: PromptOptions = {}): Promise<void> {
    const accepted = submit(text, options);
    const own = busy();
    if ((await accepted) === "queued") return;
    await own.idle.promise;
    if (own.error) throw own.error;
  }

  /** Between jobs: releases the next follow-up, or else marks the agent idle. */
  async function proceed(): Promise<void> {
    if (!run || answering || (await inbox.waiting(lane)).length > 0) return;
    if (!run || answering) return;
    if (waiting.all.size > 0) return await waiting.releaseFollowUp();
    const { signal } = run;
    run.idle.resolve();
    run = undefined;
    if (signal) chat.emit({ type: "agent_settled", aborted: signal.aborted });
  }

  const steer: Caller["steer"] = async (add) => {
    for (const job of await inbox.waiting(lane)) if (isStale(job.data)) await inbox.drop(job);
    let room = true;
    const steerFromInbox = steering(inbox, TERMINAL, chat.session);
    await steerFromInbox?.(async (message) => {
      if (!room || !(await add(message))) return false;
      room = modes.steering === "all";
      waiting.take(message.job);
      return true;
    });
  };

  async function answer(job: Job<Incoming>, sent: Sent | undefined, caller: Caller) {
    if (isStale(job.data)) return void sent?.refuse(new Error("The session changed first."));
    if (chat.closed && !sent) return;
    const isLiteral = sent?.options.expandPromptTemplates === false;
    const message = isLiteral ? messageOf(job) : await chat.runIfCommand(messageOf(job), caller);
    if (!message) return sent?.accept("handled");
    // The message counts as accepted only at the first event, since a feature may still refuse it.
    const emit: Caller["emit"] = (event) => {
      sent?.accept("started");
      busy().signal = caller.signal;
      caller.emit(event);
    };
    await chat.send(message, { ...caller, emit, steer }, sent?.options.waitForHelpers);
    // With no event at all, an extension has handled the message.
    sent?.accept("handled");
  }

  async function serve(): Promise<void> {
    while (true) {
      const job = await inbox.take(closing.signal);
      if (!job) return;
      const own = busy();
      answering = true;
      const sent = waiting.take(job.id);
      await chat
        .enqueue((caller) => answer(job, sent, caller), sent?.control)
        .catch((error) => {
          if (sent?.refuse(error)) return;
          if (sent && !sent.queue) own.error = error;
          chat.emit({ type: "error", errorMessage: describeError(error) });
        });
      await inbox.finish(job);
      answering = false;
      await proceed();
    }
  }
  const serving = serve();

  function interrupt(): void {
    for (const sent of waiting.all.values()) if (!sent.queue) sent.control.abort();
    chat.interrupt();
  }

  function clear() {
    const cleared = waiting.clear();
    void proceed();
    return cleared;
  }

  async function close(): Promise<void> {
    clear();
    interrupt();
    await idle();
    closing.abort();
    await serving;
  }

  const idle = async () => await run?.idle.promise;
  const isBusy = () => run !== undefined;
  return { submit, prompt, interrupt, clear, close, idle, isBusy, waiting, modes };
}
