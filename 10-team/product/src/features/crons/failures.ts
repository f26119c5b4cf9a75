// Handles a failed run: plans a retry, tells the job's chat, and pauses a job that keeps failing.

import type { Answer } from "../../../../src/core/inbox.ts";
import type { Schedule } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { laneOf, post } from "../../core/outbox.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { JobFiles } from "./job-files.ts";
import { failuresIn, MOST_FAILURES, pauseOf } from "./pause.ts";
import type { Retries } from "./retries.ts";
import { asLogged, type Outcome, type Run } from "./runs.ts";
import { asSentence, howToRerun, maySeeErrors, wasTold, withPrompt } from "./wording.ts";

const UNAVAILABLE = "The model is not available, or a spending limit has been reached.";

export type Failures = ReturnType<typeof failureHandler>;

export function failureHandler(
  { outbox, people, home, now, warn }: App,
  { library, runs, logTurn }: JobFiles,
  retries: Retries,
) {
  /** Returns what to send to the job's chat. `history` is the run's lines before this turn. */
  async function failed(answer: Answer, schedule: Schedule, history: Run[]): Promise<string> {
    const { id: turn, data } = answer.job;
    const current = library.get(schedule.job);
    const job = current?.version === schedule.version ? current : undefined;
    const others = runs.of(schedule.job).filter(({ id }) => id !== schedule.run);
    const pauses = failuresIn(others, schedule.version).length + 1 >= MOST_FAILURES;
    // A heartbeat is not retried, since it soon runs again. Nor is its chat told of each failure.
    const isBeat = isHeartbeat(schedule.job);
    const earlier = history.filter(({ status }) => status === "failed").length;
    const due = job && !isBeat && !pauses ? await retries.plan(answer, earlier) : undefined;

    // A plain user's error only says to try again, which would mislead when a retry is planned.
    const isHidden = !maySeeErrors({ ...data.from, role: people.roleOf(data.from) });
    const text = due && isHidden && answer.session ? UNAVAILABLE : answer.text;
    const retry_at = due ? new Date(due).toISOString() : undefined;
    await log(schedule, {
      turn,
      text,
      retry_at,
      outside: answer.outside?.source,
      session: answer.session,
    });
    if (isBeat || (due && wasTold(history))) return "";

    const next = due ? "It will be tried again." : job?.one_off && howToRerun(job);
    const lead = `The job "${data.from.name}" failed${earlier > 0 ? `, after ${earlier + 1} tries` : ""}.`;
    const news = [lead, asSentence(text), next].filter(Boolean).join(" ");
    return job && !wasTold(history) ? withPrompt(news, job) : news;
  }

  /** Logs a failure, and tells the owner if the job is paused. */
  async function log(schedule: Schedule, outcome: Omit<Outcome, "status">) {
    const { job, run, version, to } = schedule;
    await logTurn(schedule, { ...outcome, status: "failed" });
    const pause = pauseOf(runs.of(job), version, now().getTime());
    if (!pause) return;
    const owner = home.place() ?? to;
    // Repeat the notice about once a day, unless the owner is told of each failure anyway.
    const isToldOfEach = owner && to && laneOf(owner) === laneOf(to) && !isHeartbeat(job);
    if (pause.failures > MOST_FAILURES && (!pause.isLongest || isToldOfEach)) return;

    const text =
      `The job ${job} is paused, as it failed ${pause.failures} times in a row. ` +
      `${asSentence(asLogged(outcome.text))} It is tried less often until a run works. ` +
      `To try it now, send /crons run ${job}`;
    warn(text);
    if (owner) await post(outbox, owner, { text }, { id: `${run}:paused` });
  }

  return { failed, log };
}
