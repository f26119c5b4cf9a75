// Checks a message as it arrives, and stores it. The platform is waiting for an acknowledgement, so
// all slow work comes later.

import { parseCommand } from "../../../src/core/command.ts";
import type { Job } from "../../../src/core/queue.ts";
import { identityOf, type Origin } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import { createArrivals } from "../base/family/arrivals.ts";
import type { Pairing } from "../base/roles/pairing.ts";
import type { Inbound } from "../core/channel.ts";
import { keyFor } from "../core/origins.ts";
import { post } from "../core/outbox.ts";
import { isStopOrRunning } from "../core/stopping.ts";
import { DAY } from "../lib/duration.ts";
import { describeError } from "../lib/errors.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import type { Delivery } from "./delivery.ts";
import type { Downloads } from "./downloads.ts";
import { bytesOf, isUnreadable, unreadNotice, userMessageOf } from "./inbound.ts";
import type { Log } from "./log.ts";
import { lateParts, type Staged } from "./parts.ts";
import { asMarkdown } from "./run-command.ts";

const EDITED_COMMAND = "An edit never runs a command. To run it, send it as a new message.";
/** The suffix of the conversation in which a chat's urgent commands run. */
export const URGENT = ":%urgent";

interface Options {
  pairing: Pairing;
  downloads: Downloads;
  delivery: Delivery;
  log: Log;
}

export function createAdmit(app: App, { pairing, downloads, delivery, log }: Options) {
  const { engine, people, routing, home, stopping, outbox, limits, now } = app;
  const isLate = lateParts(now);
  const arrivals = createArrivals(app, log);

  function jobOf(id: string, from: Origin, inbound: Inbound): Job<Staged> {
    const { files = [], followUp, moreWithinMs, isCut, sentAt = now().getTime() } = inbound;
    const message = userMessageOf(id, inbound);
    const data = { from, message, followUp, files, sentAt, moreWithinMs, isCut };
    return { id, lane: from.conversation, data };
  }

  async function storeEdit(editId: string, job: Job<Staged>, isCommand: boolean) {
    // An edit can address a message to the bot for the first time, by adding a mention. Only for a
    // recent message does an unknown id prove that, since ids are forgotten after a week.
    const isRecent = now().getTime() - (job.data.sentAt ?? 0) < DAY;
    if (isRecent && !isCommand && (await downloads.store(job)) === "stored") return "stored";
    const data = { ...job.data, edit: job.id, moreWithinMs: undefined };
    return await downloads.store({ ...job, id: editId, data });
  }

  return async function admit(platform: string, inbound: Inbound): Promise<void> {
    const { text, user, name, chat, thread, group, agent, deviceZone, editedAt, version } = inbound;
    const source = { user, name, chat, thread, group, agent, deviceZone, platform };
    const messageId = keyFor(platform, inbound.id);
    const id = editedAt ? keyFor(platform, inbound.id, `edit-${editedAt}`, version) : messageId;
    const most = limits.waiting_messages;
    const answer = (text: string, as = "reply") =>
      post(outbox, source, { text }, { id: `${id}:${as}`, most });

    const paired = !editedAt && (await pairing.redeem(source, text));
    if (!editedAt && (await arrivals.join(source, text, answer))) return;
    const role = people.roleOf(source);
    if (!role) {
      log.info(`Ignored ${identityOf(source)} (${excerpt(source.name, 40)}), who is not admitted.`);
      return await arrivals.noteStranger(source);
    }
    const from = { ...source, conversation: await routing.conversationOf(source) };
    const sender = { ...from, role };
    await arrivals.noteMember(source);
    await delivery.release(sender);
    await home.notice(sender).catch((error) => log.warn(describeError(error)));

    if (paired) {
      log.info(`${identityOf(from)} is now an owner.`);
      await answer("You are now the owner.");
    } else if (!editedAt && isStopOrRunning(text)) {
      const { report, stop } = await stopping.plan(text, sender);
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

      const command = parseCommand(text);
      const isCommand = command !== undefined;
      if (editedAt && isCommand) await answer(EDITED_COMMAND);
      // An urgent command gets a lane of its own, so that it never waits behind a turn.
      if (!editedAt && command && engine.commands.find(command.name)?.urgent)
        from.conversation += URGENT;
      const job = jobOf(messageId, from, inbound);
      if (!editedAt && isLate(from, inbound)) job.data.isLate = true;
      const outcome = editedAt ? await storeEdit(id, job, isCommand) : await downloads.store(job);
      if (outcome !== "full") return;
      const waiting = `There is a queue of ${count(most, "message")} here already`;
      await answer(`${waiting}, so that one was not taken. Wait, or send /stop.`, "refusal");
    }
  };
}
