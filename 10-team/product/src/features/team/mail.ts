// Mail between agents. A letter is a job in its recipient's lane of the inbox. So it is stored before
// it is acknowledged, wakes an idle recipient, and steers a busy one.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Inbox, Incoming } from "../../../../src/core/inbox.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Job } from "../../../../src/core/queue.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import type { Limits } from "../../config/limits.ts";
import { handedOn } from "../../core/addresses.ts";
import { typedIn } from "../../core/message-text.ts";
import type { Outside } from "../../core/outside.ts";
import type { Asker } from "../../core/reach.ts";
import type { Monitor } from "../../engine/monitor.ts";
import { LEAD, memberNamed, nameOf, type Team } from "./store.ts";

/** The sender of a letter. `hops` is that of the message which the sender is answering. */
export type Writer = Origin & {
  hops: number;
  /** The outside-text mark for a letter with this text, if the sender has read any. */
  outsideIn(text: string): Outside | undefined;
};

export function writerOf({ sender, session }: Asker): Writer {
  const last = session.messages.findLast(
    (each) => each.role === "user" && (each.hops || typedIn(each)),
  );
  const hops = (last?.role === "user" && last.hops) || 0;
  return { ...sender, hops, outsideIn: (text) => handedOn(text, { sender, session }) };
}

export interface Letter {
  to: string;
  content: string;
  type?: string;
  /** Makes sending idempotent. Derive it from whatever caused the letter. */
  id?: string;
}

export const isMail = ({ data }: Job<Incoming>) => Boolean(data.message.hops);

export type Mail = ReturnType<typeof mailing>;

export function mailing(inbox: Inbox, limits: Limits, monitor: Monitor) {
  const addressOf = (team: Team, name: string) =>
    name === LEAD ? team.lead : memberNamed(team, name).from;

  /** A person's message has 0 hops, and each letter has one more than the message that caused it. */
  async function post(team: Team, sender: Writer, letter: Letter, most?: number) {
    const { to, content, type = "message", id = crypto.randomUUID() } = letter;
    const from = addressOf(team, to);
    const note = envelope("mail", content, { from: nameOf(sender), type });
    const message: UserMessage = {
      role: "user",
      content: [],
      notes: [note],
      hops: sender.hops + 1,
      outside: sender.outsideIn(content),
      traceparent: monitor.traceparent(),
    };
    return await inbox.add({ id, lane: from.conversation, data: { from, message } }, most);
  }

  /** Two models can thank each other for ever, so a chain of mail has a limit of hops. */
  async function checkChain(team: Team, sender: Writer): Promise<void> {
    if (sender.hops < limits.mail_hops) return;
    const cause = `This chain of mail has reached its limit of ${limits.mail_hops} hops.`;
    await notify(team, sender, { to: LEAD, content: `${cause} My next letter was not sent.` });
    throw new Error(
      `Not sent. ${cause} End your turn: only a message from the user starts a new one.`,
    );
  }

  async function send(team: Team, sender: Writer, letter: Letter): Promise<void> {
    await checkChain(team, sender);
    if ((await post(team, sender, letter, limits.waiting_messages)) !== "full") return;
    throw new Error(`Not sent: ${letter.to} has too much mail waiting.`);
  }

  /** Reports something that has already happened, so no limit applies. */
  async function notify(team: Team, sender: Writer, letter: Letter): Promise<void> {
    const isWanted = letter.to === LEAD || memberNamed(team, letter.to).state !== "stopped";
    if (isWanted && letter.to !== nameOf(sender))
      await post(team, sender, { type: "status", ...letter });
  }

  async function unread(team: Team, name: string): Promise<Job<Incoming>[]> {
    const waiting = await inbox.waiting(addressOf(team, name).conversation);
    return waiting.filter(isMail);
  }

  async function take(team: Team, name: string): Promise<string[]> {
    const letters = await unread(team, name);
    for (const letter of letters) await inbox.drop(letter);
    return letters.flatMap(({ data }) => data.message.notes ?? []);
  }

  return { checkChain, send, notify, unread, take };
}
