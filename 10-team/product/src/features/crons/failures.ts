// What follows a failed turn of a run: a retry, a message with the job's own words, and perhaps a pause.
import type { Answer } from "../../../../src/core/inbox.ts";
import type { Place, Schedule } from "../../../../src/core/sender.ts";
import type { People } from "../../base/roles/people.ts";
import { laneOf, type Outbox, post } from "../../core/outbox.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { JobLibrary } from "./library.ts";
import { failuresIn, MOST_FAILURES, pauseOf } from "./pause.ts";
import type { Retries } from "./retries.ts";
import { asLogged, lineFor, type Run, type RunLog } from "./runs.ts";
import { asSentence, howToRerun, maySeeErrors, wasTold, withPrompt } from "./wording.ts";

const UNAVAILABLE = "The model is not available, or a spending limit has been reached.";

export interface FailureOptions {
  library: JobLibrary;
  runs: RunLog;
  retries: Retries;
  outbox: Outbox;
  people: People;
  home: { place(): Place | undefined };
  now(): Date;
  warn(text: string): void;
}

export type Failures = ReturnType<typeof failures>;

export function failures(options: FailureOptions) {
  const { library, runs, retries, outbox, people, now } = options;

  /** Returns what to send to the job's chat. `history` is the run's lines before this turn. */
  async function failed(answer: Answer, schedule: Schedule, history: Run[]): Promise<string> {
    const { id: turn, data } = answer.job;
    const current = library.get(schedule.job);
    const job = current?.version === schedule.version ? current : undefined;
    const others = runs.of(schedule.job).filter(({ id }) => id !== schedule.run);
    const pauses = failuresIn(others, schedule.version).length + 1 >= MOST_FAILURES;
    // A heartbeat's next beat is soon enough, and its checklist is no reminder.
    const isBeat = isHeartbeat(schedule.job);
    const earlier = history.filter(({ status }) => status === "failed").length;
    const due = job && !isBeat && !pauses ? await retries.plan(answer, earlier) : undefined;

    // The server has told a plain user only to try again, which is about to be done for them.
    const isHidden = !maySeeErrors({ ...data.from, role: people.roleOf(data.from) });
    const text = due && isHidden && answer.session ? UNAVAILABLE : answer.text;
    const retry_at = due ? new Date(due).toISOString() : undefined;
    await log(schedule, { turn, text, retry_at, outside: answer.outside?.source });
    if (isBeat || (due && wasTold(history))) return "";

    const next = due ? "It will be tried again." : job?.one_off && howToRerun(job);
    const lead = `The job "${data.from.name}" failed${earlier > 0 ? `, after ${earlier + 1} tries` : ""}.`;
    const news = [lead, asSentence(text), next].filter(Boolean).join(" ");
    return job && !wasTold(history) ? withPrompt(news, job) : news;
  }

  /** Logs a failure, and tells the owner if the job is paused. */
  async function log(
    schedule: Schedule,
    outcome: Pick<Run, "turn" | "text" | "retry_at" | "outside">,
  ) {
    const { job, run, version, to } = schedule;
    await runs.record(job, lineFor(schedule, { ...outcome, status: "failed" }, now()));
    const pause = pauseOf(runs.of(job), version, now().getTime());
    if (!pause) return;
    const owner = options.home.place() ?? to;
    // After the first notice there is about one a day, unless the owner gets each failure anyway.
    const hearsEach = owner && to && laneOf(owner) === laneOf(to) && !isHeartbeat(job);
    if (pause.failures > MOST_FAILURES && (!pause.isLongest || hearsEach)) return;

    const text =
      `The job ${job} is paused, as it failed ${pause.failures} times in a row. ` +
      `${asSentence(asLogged(outcome.text))} It is tried less often until a run works. ` +
      `To try it now, send /crons run ${job}`;
    options.warn(text);
    if (owner) await post(outbox, owner, { text }, { id: `${run}:paused` });
  }

  return { failed, log };
}
