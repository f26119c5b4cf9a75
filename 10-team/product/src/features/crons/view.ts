// Decides which jobs a person may see, and formats them as text.
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { columns } from "../../lib/columns.ts";
import { unknownName } from "../../lib/nearest.ts";
import { excerpt } from "../../lib/text.ts";
import { isInActiveHours } from "./heartbeat.ts";
import { type CronJob, isSamePlace } from "./job.ts";
import type { JobLibrary } from "./library.ts";
import { pauseOf } from "./pause.ts";
import { type Run, type RunLog, succeeded } from "./runs.ts";
import { jobTimes } from "./times.ts";

const NO_AGENT = "none: its words are sent as they are";
const MOST_RUNS = 5;
/** How many due times to try in search of an active hour: a day's worth, at five minutes each. */
const MOST_STEPS = 300;

export function jobView(library: JobLibrary, runs: RunLog, { zones, people, now }: App) {
  const { timeFor, whenOf } = jobTimes(zones, now);
  const seesAll = (sender: Sender) => sender.role === "owner" && !sender.group;

  /** A chat sees only its own jobs. The owner's direct chat sees all. */
  function visibleTo(sender: Sender) {
    const all = library.list();
    if (seesAll(sender)) return all;
    const jobs = all.jobs.filter((job) => isSamePlace(job.deliver_to, sender));
    return { jobs, broken: new Map<string, string>() };
  }

  function find(wanted: string, sender: Sender): CronJob {
    const { jobs, broken } = visibleTo(sender);
    const job =
      jobs.find(({ id }) => id === wanted) ??
      jobs.find(({ id }) => id.toLowerCase() === wanted.toLowerCase());
    if (job) return job;
    // The id of a job marked `outside` is outside text, so the error must not list it.
    const ids = jobs.filter(({ outside }) => !outside).map(({ id }) => id);
    throw new Error(broken.get(wanted) ?? unknownName("job", wanted, ids));
  }

  /** A job runs with its creator's role, so only its creator or the owner may change or run it. */
  function findOwn(wanted: string, sender: Sender): CronJob {
    const job = find(wanted, sender);
    if (sender.role === "owner" || job.created_by === identityOf(sender)) return job;
    throw new Error(`The job ${job.id} is someone else's. Ask them, or the owner.`);
  }

  function nextOf(job: CronJob, sender: Sender): string {
    if (!job.enabled) return "off";
    const time = now().getTime();
    const log = runs.of(job.id);
    const pause = pauseOf(log, job.version, time);
    const since = job.since && !job.at ? Date.parse(job.since) : 0;
    let next = job.timing.next(Math.max(time, since, pause?.until ?? 0));
    for (let step = 0; next && step < MOST_STEPS && !isInActiveHours(job, next); step++) {
      next = job.timing.next(next);
    }
    const last = log.at(-1);
    const retry = last?.definition === job.version ? Date.parse(last.retry_at ?? "") : 0;
    if (retry > time && !(next && next < retry)) {
      return `${timeFor(retry, job, sender)}, to try again`;
    }
    if (!next) return "its time has passed";
    return `${pause ? "paused, as it keeps failing, until " : ""}${timeFor(next, job, sender)}`;
  }

  function runsFor(job: CronJob, sender: Sender): Run[] {
    return runs.of(job.id).filter(({ to }) => seesAll(sender) || isSamePlace(to, sender));
  }

  function runLine(
    { time, status, text }: Run,
    job: CronJob,
    sender: Sender,
    most: number,
  ): string {
    const said = status === "silent" ? "nothing to report" : excerpt(text, most);
    const outcome = [succeeded({ status }) ? "" : status, said].filter(Boolean).join(": ");
    return `${timeFor(Date.parse(time), job, sender)}, ${outcome}`;
  }

  const forWhom = ({ to }: CronJob) => (to ? ` for ${people.nameOf(to)}` : "");

  function list(sender: Sender): string {
    const { jobs, broken } = visibleTo(sender);
    const entries = jobs.map((job) => {
      const last = runsFor(job, sender).at(-1);
      const kind = job.reminder ? ` (reminder${forWhom(job)})` : "";
      const lines = [`${job.id}: ${whenOf(job, sender)}${kind}`, `next: ${nextOf(job, sender)}`];
      return [...lines, ...(last ? [`last: ${runLine(last, job, sender, 60)}`] : [])].join("\n  ");
    });
    const problems = [...broken].map(([id, problem]) => `${id}: broken\n  ${problem}`);
    return [...entries, ...problems].join("\n") || "There are no scheduled jobs.";
  }

  function show(wanted: string, sender: Sender): string {
    const job = find(wanted, sender);
    const latest = runsFor(job, sender).slice(-MOST_RUNS).reverse();
    const rows: [string, string][] = [
      [
        job.reminder ? `Reminder${forWhom(job)}` : "Job",
        [job.name, job.description].filter(Boolean).join(": "),
      ],
      ["When", `${whenOf(job, sender)}${job.one_off && !job.at ? ", once" : ""}`],
      ["Next", nextOf(job, sender)],
      ["Agent", job.reminder ? NO_AGENT : (job.agent ?? "the default")],
      ["Made by", job.created_by ?? "the owner"],
      ...latest.map((run): [string, string] => ["Ran", runLine(run, job, sender, 1000)]),
    ];
    return `${columns(rows)}\n\n${job.prompt}`;
  }

  return { seesAll, visibleTo, find, findOwn, timeFor, whenOf, nextOf, forWhom, list, show };
}
