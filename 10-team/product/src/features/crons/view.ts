// Decides which jobs a person may see, and formats them as text.
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { columns } from "../../lib/columns.ts";
import { unknownName } from "../../lib/nearest.ts";
import { excerpt } from "../../lib/text.ts";
import { type CronJob, isSamePlace } from "./job.ts";
import type { JobLibrary } from "./library.ts";
import { nextRun } from "./next-run.ts";
import { type Run, type RunLog, succeeded } from "./runs.ts";
import { jobTimes } from "./times.ts";

const NO_AGENT = "none: its words are sent as they are";
const MOST_RUNS = 5;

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
    const next = nextRun(job, runs.of(job.id), now().getTime());
    if (!next) return "its time has passed";
    const time = timeFor(next.time, job, sender);
    if (next.reason === "retry") return `${time}, to try again`;
    return next.reason === "pause" ? `paused, as it keeps failing, until ${time}` : time;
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

  /** A name in a hand-written file may be wrong, which should show before the reminder is due. */
  function forWhom({ to }: CronJob): string {
    if (!to) return "";
    try {
      return ` for ${people.nameOf(people.find(to).identity)}`;
    } catch {
      return ` for ${people.nameOf(to)}, who cannot be reached`;
    }
  }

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
      ["When", whenOf(job, sender)],
      ["Next", nextOf(job, sender)],
      ["Agent", job.reminder ? NO_AGENT : (job.agent ?? "the default")],
      ["Made by", job.created_by ?? "the owner"],
      ...latest.map((run): [string, string] => ["Ran", runLine(run, job, sender, 1000)]),
    ];
    return `${columns(rows)}\n\n${job.prompt}`;
  }

  return { seesAll, visibleTo, find, findOwn, timeFor, whenOf, nextOf, forWhom, list, show };
}
