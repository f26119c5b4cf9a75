// Background commands. Each belongs to the session that started it, and wakes it when it ends.

import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Inbox } from "../../../../src/core/inbox.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { Activity } from "../../core/activity.ts";
import { sourceOf } from "../../core/origins.ts";
import { wake } from "../../core/steering.ts";
import { activityId } from "../../core/stopping.ts";
import { lastPart } from "../../lib/clip.ts";
import { NAME } from "../../lib/name.ts";
import { unknownName } from "../../lib/nearest.ts";
import { excerpt } from "../../lib/text.ts";
import type { Running } from "./command.ts";

const MOST_RUNNING = 20;
const MOST_KEPT = 50;
const MOST_SESSIONS = 100;
/** The automatic report of a finished job is short. `check_background` gives the full output. */
const NOTE_LIMITS = { output_lines: 20, output_bytes: 2000 };

interface Job {
  id: string;
  command: string;
  from: Origin;
  running: Running;
  state: "running" | "finished" | "reported";
  /** A job that was killed on purpose wakes no turn. */
  killed?: boolean;
  waking?: ReturnType<typeof wake>;
}

const checkInput = z.strictObject({ id: z.string().optional(), kill: z.boolean().optional() });

export function backgroundJobs(inbox: Inbox) {
  const bySession = new Map<string, Job[]>();
  const jobsOf = (session: Session) => bySession.get(session.id) ?? [];

  function add(session: Session, from: Origin, command: string, start: () => Running): string {
    const jobs = jobsOf(session);
    if (jobs.filter((job) => job.state === "running").length >= MOST_RUNNING) {
      throw new Error(`${MOST_RUNNING} jobs are running already. Kill one, or wait for one.`);
    }
    const id = `job-${Number(jobs.at(-1)?.id.slice("job-".length) ?? 0) + 1}`;
    const job: Job = { id, command, from, running: start(), state: "running" };
    void job.running.ended.then(() => {
      job.state = "finished";
      if (job.killed) return;
      job.waking = wake(inbox, from, session.id, `The background job ${id} has ended.`);
      // If the wake-up fails, the job is still reported with the next message.
      job.waking.catch(() => {});
    });
    const kept = jobs.filter((old, at) => old.state !== "reported" || jobs.length - at < MOST_KEPT);
    bySession.delete(session.id);
    bySession.set(session.id, [...kept, job]);
    forgetOldSessions();
    return `Started ${id}. You will be told when it ends.`;
  }

  /** Bounds memory under `server`. A session with an unreported job is never dropped. */
  function forgetOldSessions(): void {
    for (const [id, jobs] of bySession) {
      if (bySession.size <= MOST_SESSIONS) break;
      if (jobs.every((job) => job.state === "reported")) bySession.delete(id);
    }
  }

  const tool = defineTool({
    name: "check_background",
    step: "Checking on a command",
    description: "See a background job's output so far, or kill it. With no id, list the jobs.",
    input: checkInput,
    async run({ id, kill }, { session }) {
      const jobs = jobsOf(session);
      if (id === undefined) {
        if (kill) throw new Error("Give the id of the job to kill.");
        return jobs.map(summary).join("\n") || "There are no background jobs.";
      }
      const job = jobs.find((job) => job.id === id);
      const ids = jobs.map((job) => job.id);
      if (!job) throw new Error(unknownName("job", id, ids));
      if (kill) await end(job, "Killed on request");
      if (job.state === "finished") markReported(job);
      return job.running.report();
    },
  });

  /** In a shared session, another person's message must not use up the report. */
  function reportFinished(message: UserMessage, session: Session, from: Origin): UserMessage {
    const own = jobsOf(session).filter((job) => sourceOf(job.from) === sourceOf(from));
    const finished = own.filter((job) => job.state === "finished");
    return finished.reduce((soFar, job) => {
      markReported(job);
      const tail = lastPart(job.running.report(), NOTE_LIMITS);
      const about = { id: job.id, command: excerpt(job.command, 80) };
      return withNote(soFar, envelope("finished-job", tail, about));
    }, message);
  }

  /** For /running and /stop. A stopped job is reported with the next message. */
  async function running(): Promise<Activity[]> {
    return [...bySession].flatMap(([session, jobs]) =>
      jobs
        .filter((job) => job.state === "running")
        .map((job) => ({
          id: activityId(`${process.pid} ${session} ${job.id}`),
          what: `In the background: ${excerpt(job.command, 80)}`,
          from: job.from,
          stop: () => end(job, "Stopped by the user"),
        })),
    );
  }

  async function killAll(): Promise<void> {
    const jobs = [...bySession.values()].flat();
    await Promise.all(jobs.map((job) => end(job, `Killed as ${NAME} ended`)));
  }

  return { add, tool, reportFinished, running, killAll };
}

async function end(job: Job, why: string): Promise<void> {
  job.killed = true;
  job.running.kill(why);
  await job.running.ended;
}

function markReported(job: Job): void {
  job.state = "reported";
  job.waking?.then((cancel) => cancel()).catch(() => {});
}

function summary({ id, state, command }: Job): string {
  return `${id}, ${state === "running" ? "running" : "finished"}: ${excerpt(command, 80)}`;
}
