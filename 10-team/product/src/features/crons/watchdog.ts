// A call to the model may hang, or be retried, for many minutes. After one minute, the job's chat is
// sent the job's prompt, in case it is an urgent reminder. The call goes on.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Schedule, Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { kindOf } from "../../core/origins.ts";
import type { Log } from "../../core/session-store.ts";
import { pause } from "../../lib/clock.ts";
import { MINUTE } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import type { ChatNotes } from "./chat-notes.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { JobFiles } from "./job-files.ts";
import { asSentence, maySeeErrors, wasTold, withPrompt } from "./wording.ts";

const OVERDUE_MS = MINUTE;
const NO_ANSWER = "The model has not answered.";

export function watchdog(app: App, { library, runs, logTurn }: JobFiles, chat: ChatNotes): Feature {
  /** Why each session's current call is overdue. It has no entry while the model is writing. */
  const problems = new WeakMap<Log, string>();

  async function reportLate(
    sender: Sender,
    schedule: Schedule,
    problem: string,
    session: string,
  ): Promise<void> {
    const job = library.get(schedule.job);
    if (!schedule.to || job?.version !== schedule.version) return;
    if (wasTold(runs.historyOf(schedule))) return;
    const text = maySeeErrors(sender) ? asSentence(problem) : NO_ANSWER;
    const news = `The job "${job.name}" is late. ${text} It is still being tried.`;
    await chat.say(schedule.to, job, withPrompt(news, job), `${schedule.run}:late`);
    await logTurn(schedule, { turn: "late", status: "late", text, session });
  }

  async function watch(sender: Sender, schedule: Schedule, log: Log, finished: AbortSignal) {
    while (!finished.aborted) {
      await pause(app, OVERDUE_MS, finished);
      const problem = problems.get(log);
      if (problem && !finished.aborted)
        return await reportLate(sender, schedule, problem, log.header.id);
    }
  }

  return {
    stages: { wrapModel: "round" },
    wrapModel(next, { sender, session }) {
      const { schedule } = sender;
      if (!schedule || kindOf(sender) !== "job" || isHeartbeat(schedule.job)) return next;
      return async (request, stream) => {
        // Once the model has answered in this run, it may be silent while it thinks. Only errors count.
        if (session.messages.some(({ role }) => role === "assistant")) problems.delete(session.log);
        else problems.set(session.log, NO_ANSWER);
        const finished = new AbortController();
        const watching = watch(sender, schedule, session.log, finished.signal).catch((error) =>
          app.warn(`${schedule.job}: ${describeError(error)}`),
        );
        try {
          return await next(request, stream);
        } finally {
          finished.abort();
          await watching;
        }
      };
    },

    observe(event, { log }) {
      if (event.type === "auto_retry_start") problems.set(log, event.errorMessage);
      else if (event.type === "message_update") problems.delete(log);
    },
  };
}
