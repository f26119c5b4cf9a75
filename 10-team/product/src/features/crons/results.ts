// When a run's turn ends, logs the result and decides what is sent to the job's chat.

import type { Answer } from "../../../../src/core/inbox.ts";
import type { Schedule } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { isAllWell } from "./all-is-well.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { JobFiles } from "./job-files.ts";
import { asLogged, type Run } from "./runs.ts";
import type { RunHandlers } from "./start.ts";
import { howToRerun } from "./wording.ts";

const SHARED = "An earlier run had made the same approval request, and got the answer.";

/** Returns the `output` hook. It is idempotent, since a crash can have it called twice for a turn. */
export function results(
  { warn }: App,
  { library, runs, deletions, logTurn }: JobFiles,
  { chat, failures, oneOffs }: RunHandlers,
) {
  /** Returns what to send. */
  async function conclude(answer: Answer, schedule: Schedule): Promise<string> {
    const { job, text, failed, awaitsOwner } = answer;
    const { from, refusal } = job.data;
    const history = runs.historyOf(schedule).filter(({ turn }) => turn !== job.id);
    const others = runs.of(schedule.job).filter(({ id }) => id !== schedule.run);
    const outside = answer.outside?.source;
    const log = (status: Run["status"], text: string) =>
      logTurn(schedule, { turn: job.id, status, text, outside, session: answer.session });
    await closeShared(schedule, history.at(-1), others);

    const cancelled = deletions.whyCancelled(from);
    // A turn that /stop has ended fails with no text.
    if ((failed && !text) || (cancelled && (failed || awaitsOwner || refusal))) {
      await log("stopped", cancelled ?? "");
      return "";
    }
    if (awaitsOwner) {
      await log("waiting", text);
      return others.some(waitsFor(asLogged(text))) ? "" : text;
    }
    const reply = isAllWell(text) ? "" : text;
    if (refusal) {
      await log("refused", `${refusal} ${reply}`);
      const kept = library.get(schedule.job);
      const said = failed ? `The job "${from.name}" was not done. ${refusal}` : reply;
      return kept?.one_off ? `${said || refusal}\n\n${howToRerun(kept)}` : said;
    }
    if (failed) return await failures.failed(answer, schedule, history);

    const last = others.findLast(({ status }) => status === "ok");
    const isNews = reply && !(isHeartbeat(schedule.job) && last?.text === asLogged(text));
    await log(isNews ? "ok" : "silent", text);
    // With no chat, /crons is the only place to read the result, and it lists only jobs that exist.
    if (!cancelled && (schedule.to || !isNews)) await oneOffs.removeIfDone(schedule);
    return isNews ? text : "";
  }

  /** Runs that make the same approval request share it. The answer wakes one, so skip the others. */
  async function closeShared({ job }: Schedule, woken: Run | undefined, others: Run[]) {
    if (woken?.status !== "waiting") return;
    for (const run of others.filter(waitsFor(woken.text))) {
      await runs.record(job, { ...run, turn: "shared", status: "skipped", text: SHARED });
    }
  }

  return async function output(answer: Answer): Promise<string> {
    const { schedule } = answer.job.data.from;
    if (!schedule) return answer.text;
    const text = await conclude(answer, schedule);
    if (!text) return "";
    if (schedule.to)
      await chat.note(schedule.to, schedule.job, text, answer.job.id, answer.outside);
    else warn(`There is no default chat, so results are only in /crons ${schedule.job}.`);
    return text;
  };
}

/** A waiting turn's last message names its request, so equal texts mean the same request. */
function waitsFor(words: string) {
  return ({ status, text }: Run) => status === "waiting" && text === words;
}
