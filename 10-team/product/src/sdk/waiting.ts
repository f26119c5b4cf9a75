// Tracks a program's messages from when they are sent until a turn takes them.
import { randomUUID } from "node:crypto";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import { fromPiContent } from "../compat/from-pi.ts";
import { tooLarge } from "../lib/text.ts";
import type { Conversation } from "./conversation.ts";
import type { Disposition, PromptOptions, Queued } from "./types.ts";

export interface Sent {
  text: string;
  options: PromptOptions;
  /** Absent if the agent was idle, so that the message had nothing to wait for. */
  queue?: keyof Queued;
  /** Absent while its images are being checked. */
  job?: Job<Incoming>;
  control: AbortController;
  accept(disposition: Disposition): void;
  /** Returns false if it is too late, as the message has been accepted. */
  refuse(error: unknown): boolean;
}

export function pendingMessages(chat: Conversation) {
  const { engine, inbox, limits } = chat.app;
  const all = new Map<string, Sent>();
  let admitting: Promise<unknown> = Promise.resolve();

  function queued(): Queued {
    const textsIn = (name: keyof Queued) =>
      [...all.values()].filter(({ queue }) => queue === name).map(({ text }) => text);
    return { steering: textsIn("steering"), followUp: textsIn("followUp") };
  }

  function announce(): void {
    chat.emit({ type: "queue_update", ...queued() });
  }

  /** Resolves once the message is in the inbox, or is being held as a follow-up. */
  function add(sent: Sent): Promise<void> {
    check(sent);
    const id = randomUUID();
    all.set(id, sent);
    // One at a time, or a message with no image would overtake one that has.
    const admitted = admitting.then(() => admit(id, sent));
    admitting = admitted.catch(() => all.delete(id));
    return admitted;
  }

  function check({ text, options }: Sent): void {
    if (typeof text !== "string" || (text.trim() === "" && !options.images?.length)) {
      throw new Error("The message is empty. Give some text, or an image.");
    }
    if (Buffer.byteLength(text) > limits.message_bytes) {
      const advice = "Send less, or raise limits.message_bytes.";
      throw new Error(`${tooLarge("The message", limits.message_bytes)} ${advice}`);
    }
    if (all.size >= limits.waiting_messages) {
      const advice = "Wait for the agent, or raise limits.waiting_messages.";
      throw new Error(`${all.size} messages are waiting already. ${advice}`);
    }
  }

  async function admit(id: string, sent: Sent): Promise<void> {
    const { text, options, queue } = sent;
    // A queued message may follow a command such as /clear, so it is not tied to the current session.
    const session = queue ? undefined : chat.session.id;
    const [converter] = engine.hooks().all("converter");
    const content = await fromPiContent(
      [...(options.images ?? []), { type: "text", text }],
      converter,
    );
    if (!all.has(id)) return;
    const message: UserMessage = { role: "user", content };
    sent.job = { id, lane: TERMINAL.conversation, data: { from: TERMINAL, session, message } };
    const adding = queue === "followUp" ? undefined : inbox.add(sent.job);
    if (queue) {
      sent.accept("queued");
      announce();
    }
    await adding;
  }

  /** A follow-up stays out of the inbox until this is called, so that it cannot delay a later steer. */
  async function releaseFollowUp(): Promise<void> {
    const [first] = all.values();
    const job = all.values().every(({ queue }) => queue === "followUp") ? first?.job : undefined;
    if (job) await inbox.add({ ...job, data: { ...job.data, followUp: true } });
  }

  /** Undefined for a job that did not come from the program, such as a wake-up. */
  function take(id = ""): Sent | undefined {
    const sent = all.get(id);
    all.delete(id);
    if (sent?.queue) announce();
    return sent;
  }

  function clear(): Queued {
    const cleared = queued();
    for (const [id, sent] of all) {
      if (!sent.queue) continue;
      all.delete(id);
      sent.refuse(new Error("The queue was cleared."));
      if (sent.job) void inbox.drop(sent.job);
    }
    if (cleared.steering.length + cleared.followUp.length > 0) announce();
    return cleared;
  }

  return { all, add, take, clear, queued, releaseFollowUp };
}
