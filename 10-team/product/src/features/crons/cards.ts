// Jobs and their runs as the console shows them. Times are instants, which the page words.
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { personOf } from "../../base/roles/directory.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { MINUTE, parseDuration } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { localTime } from "../../lib/text.ts";
import type { JobSummary } from "./finished.ts";
import { checklistOf, hasTasks, isHeartbeat } from "./heartbeat.ts";
import { type CronJob, creatorOf } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import { nextRun } from "./next-run.ts";
import type { RunNow } from "./run-now.ts";
import type { Run } from "./runs.ts";
import type { JobCard, JobCards, JobText, RunCard } from "./shapes.ts";

const iso = (time: number) => new Date(time).toISOString();
const machineZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function jobCards(
  { people, home, storage: { sessions }, now }: App,
  { library, runs, finished }: JobFiles,
  { isRunning }: RunNow,
) {
  async function runCard(job: string, run: Run): Promise<RunCard> {
    const { id, time, status } = run;
    const session = run.session && (await sessions.has(run.session)) ? run.session : undefined;
    return { id, time, status, text: runs.wholeText(job, run), session };
  }

  function identityOfRecipient(name: string): string | undefined {
    try {
      return people.identify(name);
    } catch {
      return undefined;
    }
  }

  function destinationOf({ deliver_to: made }: JobSummary, creator?: string): string {
    const isDefault = !made || made.platform === TERMINAL.platform;
    const place = isDefault ? home.place() : made;
    if (!place) return "Your default chat";
    if (isOwnerOnly(place.platform)) {
      return place.chat === "console" ? "The chat here" : `The API client “${place.chat}”`;
    }
    const platform = platformName(place.platform);
    if (!isDefault && made.group) return `A group on ${platform}`;
    return creator && !isDefault ? `${creator}, on ${platform}` : `Your chat on ${platform}`;
  }

  function textOf(job: JobSummary): JobText {
    const { id, name, description, agent, to, created_by } = job;
    const isOwners = !created_by || people.roleOf(personOf(created_by)) === "owner";
    const creator = isOwners ? undefined : people.nameOf(created_by);
    const identity = to && identityOfRecipient(to);
    const recipient = to && people.nameOf(identity || to);
    const via = identity ? `, on ${platformName(personOf(identity).platform)}` : "";
    const destination = recipient ? recipient + via : destinationOf(job, creator);
    const about = { id, name, description, agent, recipient, destination, creator };
    if (isHeartbeat(id)) return { ...about, kind: "heartbeat", body: checklistOf(job) };
    return { ...about, kind: job.reminder ? "message" : "prompt", body: job.prompt };
  }

  function problemWith(job: CronJob): string | undefined {
    const fault = library.faultIn(job.id);
    if (fault) return `${fault} Until the file is mended, the job runs as shown here.`;
    if (isHeartbeat(job.id) && !hasTasks(checklistOf(job))) return "Its checklist is empty.";
    if (!people.roleOf(creatorOf(job)))
      return "Its creator is no longer admitted, so it is skipped.";
    try {
      if (job.to) people.find(job.to);
      return undefined;
    } catch (error) {
      return `It cannot be sent. ${describeError(error)}`;
    }
  }

  async function jobCard(job: CronJob): Promise<JobCard> {
    const { schedule, every, enabled } = job;
    // Asked first: a run is logged before it leaves the queue, so it is never seen in neither.
    const running = await isRunning(job);
    const log = runs.of(job.id);
    const [last, next] = [log.at(-1), nextRun(job, log, now().getTime())];
    const once = job.one_off || job.at ? job.timing.next(job.at ? 0 : now().getTime()) : undefined;
    const local = (time: number) => localTime(time, job.zone).replace(" ", "T");
    return {
      ...textOf(job),
      schedule,
      minutes: every ? Number(parseDuration(every)) / MINUTE : undefined,
      enabled,
      once: once ? { time: iso(once), local: local(once) } : undefined,
      words: job.timing.words.replace(` (${job.zone})`, ""),
      zone: every && !job.activeHours && !once ? undefined : (job.zone ?? machineZone()),
      next: next && { ...next, time: iso(next.time) },
      isRunning: running,
      last: last && (await runCard(job.id, last)),
      problem: problemWith(job),
    };
  }

  async function all(): Promise<JobCards> {
    const { jobs, broken } = library.list();
    const done = finished.list().map(async ({ job, run }) => {
      return { ...textOf(job), run: await runCard(job.id, run) };
    });
    return {
      jobs: await Promise.all(jobs.map(jobCard)),
      broken: [...broken].map(([id, problem]) => ({ id, problem, isHeartbeat: isHeartbeat(id) })),
      finished: (await Promise.all(done)).reverse(),
    };
  }

  return { all, runCard };
}

function platformName(platform: string): string {
  return platform.replace(/^./, (first) => first.toUpperCase());
}
