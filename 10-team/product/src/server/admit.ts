// What happens to a message as it arrives. It is quick, since the platform is waiting: the message
// is checked and stored, and all else comes later.

import { parseCommand } from "../../../src/core/command.ts";
import type { Job } from "../../../src/core/queue.ts";
import { identityOf, type Origin, type Sender } from "../../../src/core/sender.ts";
import type { Pairing } from "../base/roles/pairing.ts";
import type { People } from "../base/roles/people.ts";
import type { Routing } from "../base/routing/index.ts";
import type { Stopping } from "../base/stop/index.ts";
import type { Limits } from "../config/limits.ts";
import type { Inbound } from "../core/channel.ts";
import { keyFor } from "../core/origins.ts";
import { type Outbox, post } from "../core/outbox.ts";
import { isStopOrRunning } from "../core/stopping.ts";
import type { Clock } from "../lib/clock.ts";
import { DAY } from "../lib/duration.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import { bytesOf, isUnreadable, unreadNotice, userMessageOf } from "./inbound.ts";
import type { Log } from "./log.ts";
import { lateParts, type Staged } from "./parts.ts";
import { asMarkdown } from "./run-command.ts";

const EDITED_COMMAND = "An edit never runs a command. To run it, send it as a new message.";
/** Ends the key of the conversation in which urgent commands run. */
export const URGENT = ":%urgent";

export interface DoorOptions {
  people: People;
  pairing: Pairing;
  routing: Routing;
  outbox: Outbox;
  limits: Limits;
  log: Log;
  clock: Clock;
  store(job: Job<Staged>): Promise<"stored" | "known" | "full">;
  isUrgent(text: string): boolean;
  stopping: Stopping;
  /** Is told of each message from someone who is admitted. */
  heard(sender: Sender): Promise<void>;
}

export function admitting(options: DoorOptions) {
  const { people, pairing, routing, outbox, limits, log, clock } = options;
  const isLate = lateParts(clock);

  function jobOf(id: string, from: Origin, inbound: Inbound): Job<Staged> {
    const { files = [], followUp, moreWithinMs, isCut, sentAt = clock.now().getTime() } = inbound;
    const message = userMessageOf(id, inbound);
    const data = { from, message, followUp, files, sentAt, moreWithinMs, isCut };
    return { id, lane: from.conversation, data };
  }

  async function storeEdit(editId: string, job: Job<Staged>, isCommand: boolean) {
    // An edit can address a message to the bot for the first time, by adding a mention. Only for a
    // recent message does an unknown id prove that, since ids are forgotten after a week.
    const isRecent = clock.now().getTime() - (job.data.sentAt ?? 0) < DAY;
    if (isRecent && !isCommand && (await options.store(job)) === "stored") return "stored";
    const data = { ...job.data, edit: job.id, moreWithinMs: undefined };
    return await options.store({ ...job, id: editId, data });
  }

  return async function receive(platform: string, inbound: Inbound): Promise<void> {
    const { text, user, name, chat, thread, group, agent, editedAt, version } = inbound;
    const source = { user, name, chat, thread, group, agent, platform };
    const messageId = keyFor(platform, inbound.id);
    const id = editedAt ? keyFor(platform, inbound.id, `edit-${editedAt}`, version) : messageId;
    const most = limits.waiting_messages;
    const answer = (text: string, as = "reply") =>
      post(outbox, source, { text }, { id: `${id}:${as}`, most });

    const paired = !editedAt && (await pairing.redeem(source, text));
    const role = people.roleOf(source);
    if (!role) {
      log.info(`Ignored ${identityOf(source)} (${excerpt(source.name, 40)}), who is not admitted.`);
      return;
    }
    const from = { ...source, conversation: await routing.conversationOf(source) };
    await options.heard({ ...from, role });

    if (paired) {
      log.info(`${identityOf(from)} is now an owner.`);
      await answer("You are now the owner.");
    } else if (!editedAt && isStopOrRunning(text)) {
      const { report, stop } = await options.stopping.plan(text, { ...from, role });
      // If the platform delivers this again, it must not stop some later turn. With a full disk
      // the report cannot be stored, and the work should stop all the same.
      const posted = answer(asMarkdown(log.scrub(report)));
      if ((await posted.catch(() => {})) !== "known") await stop();
      await posted;
    } else if (bytesOf(inbound) > limits.message_bytes) {
      await answer(`${tooLarge("That message", limits.message_bytes)} Send less.`);
    } else {
      const unread = unreadNotice(inbound);
      if (unread) await answer(unread, "unread");
      if (isUnreadable(inbound)) return;

      const isCommand = parseCommand(text) !== undefined;
      if (editedAt && isCommand) await answer(EDITED_COMMAND);
      // A conversation of its own, in which no turn ever runs.
      if (!editedAt && options.isUrgent(text)) from.conversation += URGENT;
      const job = jobOf(messageId, from, inbound);
      if (!editedAt && isLate(from, inbound)) job.data.isLate = true;
      const outcome = editedAt ? await storeEdit(id, job, isCommand) : await options.store(job);
      if (outcome !== "full") return;
      const waiting = `There is a queue of ${count(most, "message")} here already`;
      await answer(`${waiting}, so that one was not taken. Wait, or send /stop.`, "refusal");
    }
  };
}
