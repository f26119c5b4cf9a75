// Starts a run, by putting the job's prompt in the inbox as a chat would. A reminder needs no turn, and
// goes straight to the outbox.

import { envelope } from "../../../../src/core/envelope.ts";
import { userMessage, withNote } from "../../../../src/core/messages.ts";
import { type Origin, type Place, type Schedule, TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { personOf, type Recipient } from "../../base/roles/directory.ts";
import type { Reader } from "../../base/time/zones.ts";
import { fillIn } from "../../config/folders.ts";
import { keyFor } from "../../core/origins.ts";
import { withOutside } from "../../core/outside.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import type { ChatNotes } from "./chat-notes.ts";
import type { Failures } from "./failures.ts";
import { isHeartbeat } from "./heartbeat.ts";
import { type CronJob, creatorOf } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import type { OneOffs } from "./one-offs.ts";
import type { Retries } from "./retries.ts";
import { isLate } from "./timing.ts";
import { withPrompt } from "./wording.ts";

const NO_CHAT = `There is no default chat yet. The reminder is sent once the owner has written to ${NAME} in a chat app.`;

export type RunHandlers = {
  chat: ChatNotes;
  retries: Retries;
  failures: Failures;
  oneOffs: OneOffs;
};

export function starter(
  { options, config, folders, inbox, people, home, now, warn }: App,
  { library, runs, view, deletions, logTurn }: JobFiles,
  { chat, retries, failures, oneOffs }: RunHandlers,
) {
  function destinationOf({ deliver_to: made }: CronJob): Place | undefined {
    if (made && made.platform !== TERMINAL.platform) return made;
    const terminal = options.chat ? TERMINAL : undefined;
    return made ? (terminal ?? home.place()) : (home.place() ?? terminal);
  }

  /** A run's sender is the job's creator, so that its turn has only that person's role. */
  function originOf(job: CronJob, run: string): Origin & { schedule: Schedule } {
    const { platform, user } = creatorOf(job);
    const { chat = user, thread, group = false } = job.deliver_to ?? {};
    const agent = job.agent ?? config.default_agent;
    const generation = deletions.generationOf(job.id);
    const to = destinationOf(job);
    const schedule = { job: job.id, run, agent, version: job.version, generation, to };
    const conversation = keyFor("cron", job.id);
    return { platform, user, chat, thread, group, name: job.name, conversation, schedule };
  }

  function messageOf(job: CronJob, missed?: string) {
    const message = userMessage(fillIn(job.prompt, folders));
    if (!isHeartbeat(job.id)) {
      return missed ? withNote(message, `This run is late. It was due at ${missed}.`) : message;
    }
    // Each run starts a new session, so without this note a heartbeat would repeat its last report.
    const last = runs.of(job.id).findLast(({ status }) => status === "ok");
    if (!last) return message;
    const noted = withNote(message, envelope("already-reported", last.text, { time: last.time }));
    return withOutside(noted, last.outside ? { source: last.outside, relayed: true } : undefined);
  }

  /** Each step is idempotent, so a crash between two of them loses nothing and repeats nothing. */
  async function remind(job: CronJob, schedule: Schedule, text: string, to = schedule.to) {
    const { run } = schedule;
    if (!to) {
      warn(`${job.id}: ${NO_CHAT}`);
      await logTurn(schedule, { turn: "no chat", status: "waiting", text: NO_CHAT });
      return "later";
    }
    await chat.say(to, job, text, `${run}:reply`);
    await logTurn(schedule, { turn: run, status: "ok", text });
    await oneOffs.removeIfDone(schedule);
    return "started";
  }

  /** The recipient is looked up at each run, since the owner may have removed them. */
  async function remindOther(
    job: CronJob,
    name: string,
    from: Origin & { schedule: Schedule },
    missedFor: (reader: Reader) => string | undefined,
  ) {
    const { schedule } = from;
    let recipient: Recipient;
    try {
      if (people.roleOf(from) !== "owner")
        throw new Error("Only the owner can remind someone else.");
      recipient = people.find(name);
    } catch (error) {
      const text = describeError(error);
      await failures.log(schedule, { turn: schedule.run, text });
      const news = withPrompt(`The reminder "${job.name}" was not sent. ${text}`, job);
      if (schedule.to) await chat.say(schedule.to, job, news, `${schedule.run}:failed`);
      return "started";
    }
    const signed = `**Reminder from ${people.signatureOf(from)}**\n\n${job.prompt}`;
    const text = withDueTime(signed, missedFor(personOf(recipient.identity)));
    return await remind(job, schedule, text, recipient.place);
  }

  return async function start(job: CronJob, id: string, due?: number) {
    // The job may have been edited or deleted since this tick listed it. The next tick sees that.
    if (library.get(job.id)?.version !== job.version) return "later";
    const from = originOf(job, id);
    const missedFor = (reader: Reader) =>
      due && isLate(due, now().getTime()) ? view.timeFor(due, job, reader) : undefined;
    if (!people.roleOf(from)) {
      const text = `Its creator, ${job.created_by}, is no longer admitted.`;
      await logTurn(from.schedule, { turn: id, status: "skipped", text });
      return "started";
    }
    if (job.to) return await remindOther(job, job.to, from, missedFor);
    const missed = missedFor(from);
    if (job.reminder) return await remind(job, from.schedule, withDueTime(job.prompt, missed));

    // A job has its own lane in the queue, so its runs never overlap. At most one more run waits.
    const lane = from.conversation;
    if ((await inbox.waiting(lane)).every((waiting) => waiting.data.session)) {
      // A job made in the console has its browser's zone, which its creator may never have set.
      const zoned = { ...from, deviceZone: job.zone };
      const data = { from: zoned, message: messageOf(job, missed), followUp: true };
      if ((await inbox.add({ id, lane, data })) === "stored") await retries.cancel(lane);
    }
    return "started";
  };
}

function withDueTime(text: string, missed?: string): string {
  return missed ? `${text}\n\n(This was due at ${missed}.)` : text;
}
