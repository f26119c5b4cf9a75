// Starts a run. The clock is only one more sender: it puts a message in the inbox, as a chat does.
// A reminder needs no turn, and goes straight to the outbox.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Inbox } from "../../../../src/core/inbox.ts";
import { userMessage, withNote } from "../../../../src/core/messages.ts";
import { type Origin, type Place, type Schedule, TERMINAL } from "../../../../src/core/sender.ts";
import type { People } from "../../base/roles/people.ts";
import { type Folders, fillIn } from "../../config/folders.ts";
import { keyFor } from "../../core/origins.ts";
import { withOutside } from "../../core/outside.ts";
import type { ChatNotes } from "./chat-notes.ts";
import type { Deletions } from "./deletions.ts";
import type { Failures } from "./failures.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { CronJob } from "./job.ts";
import type { OneOffs } from "./one-offs.ts";
import type { Retries } from "./retries.ts";
import { lineFor, type RunLog } from "./runs.ts";
import { isLate, wallTime } from "./timing.ts";

const NO_CHAT =
  "There is no default chat yet. The reminder is sent once the owner has written to Brine in a chat app.";

export interface StartOptions {
  inbox: Inbox;
  runs: RunLog;
  people: People;
  chat: ChatNotes;
  failures: Failures;
  retries: Retries;
  oneOffs: OneOffs;
  deletions: Deletions;
  /** The default chat. */
  home: { place(): Place | undefined };
  folders: Folders;
  hasTerminal: boolean;
  defaultAgent(): string;
  now(): Date;
  warn(text: string): void;
}

export function starter(options: StartOptions) {
  const { inbox, runs, home, now } = options;

  function destinationOf({ deliver_to: made }: CronJob): Place | undefined {
    if (made && made.platform !== TERMINAL.platform) return made;
    const terminal = options.hasTerminal ? TERMINAL : undefined;
    return made ? (terminal ?? home.place()) : (home.place() ?? terminal);
  }

  /** In the name of whoever made the job, so its turn has their role and no more. */
  function originOf(job: CronJob, run: string): Origin & { schedule: Schedule } {
    const [platform = TERMINAL.platform, user = TERMINAL.user] =
      job.created_by?.split(/:(.*)/) ?? [];
    const { chat = user, thread, group = false } = job.deliver_to ?? {};
    const agent = job.agent ?? options.defaultAgent();
    const generation = options.deletions.generationOf(job.id);
    const to = destinationOf(job);
    const schedule = { job: job.id, run, agent, version: job.version, generation, to };
    const conversation = keyFor("cron", job.id);
    return { platform, user, chat, thread, group, name: job.name, conversation, schedule };
  }

  function messageOf(job: CronJob, missed?: string) {
    const message = userMessage(fillIn(job.prompt, options.folders));
    if (!isHeartbeat(job.id)) {
      return missed ? withNote(message, `This run is late. It was due at ${missed}.`) : message;
    }
    // A heartbeat has no memory of its own, and would bring the same news every half hour.
    const last = runs.of(job.id).findLast(({ status }) => status === "ok");
    if (!last) return message;
    const noted = withNote(message, envelope("already-reported", last.text, { time: last.time }));
    return withOutside(noted, last.outside ? { source: last.outside, relayed: true } : undefined);
  }

  /** Each step is idempotent, so a crash between two of them loses nothing and repeats nothing. */
  async function remind(job: CronJob, schedule: Schedule, missed?: string) {
    const { run, to } = schedule;
    if (!to) {
      options.warn(`${job.id}: ${NO_CHAT}`);
      const outcome = { turn: "no chat", status: "waiting", text: NO_CHAT } as const;
      await runs.record(job.id, lineFor(schedule, outcome, now()));
      return "later";
    }
    const text = missed ? `${job.prompt}\n\n(This was due at ${missed}.)` : job.prompt;
    await options.chat.say(to, job, text, `${run}:reply`);
    await runs.record(job.id, lineFor(schedule, { turn: run, status: "ok", text }, now()));
    await options.oneOffs.removeIfDone(schedule);
    return "started";
  }

  return async function start(job: CronJob, id: string, due?: number) {
    const from = originOf(job, id);
    const missed = due && isLate(due, now().getTime()) ? wallTime(due, job.timezone) : undefined;
    if (!options.people.roleOf(from)) {
      const text = `Its creator, ${job.created_by}, is no longer admitted.`;
      await options.failures.log(from.schedule, { turn: id, text });
      return "started";
    }
    if (job.reminder) return await remind(job, from.schedule, missed);

    // A job has a lane, so its runs never overlap. Behind a slow one, at most one more waits.
    const lane = from.conversation;
    if ((await inbox.waiting(lane)).every((waiting) => waiting.data.session)) {
      const data = { from, message: messageOf(job, missed), followUp: true };
      if ((await inbox.add({ id, lane, data })) === "stored") await options.retries.cancel(lane);
    }
    return "started";
  };
}
