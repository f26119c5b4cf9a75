// Decides which jobs are due. Each job has a stored cursor, and is due if one of its times has passed
// since that cursor. So a server that was down at 09:00 still runs the job when it starts.
import type { State } from "../../../../src/core/queue.ts";
import { describeError } from "../../lib/errors.ts";
import { jumpGuard, wentBack } from "./clock-jumps.ts";
import { isInActiveHours } from "./heartbeat.ts";
import type { CronJob } from "./job.ts";
import type { JobLibrary } from "./library.ts";
import { pauseOf } from "./pause.ts";
import type { RunLog } from "./runs.ts";
import { sweeper } from "./sweep.ts";
import { isLate, lastDue } from "./timing.ts";
import type { JobZones } from "./zones.ts";

interface Cursor {
  /** The job's timing keys. When they change, the cursor starts afresh. */
  timing: string;
  since?: string;
  /** When the server first saw this timing. */
  seen?: number;
  /** Every due time up to this one has been dealt with. */
  time: number;
  /** How often the clock has been set back. A due time that comes again needs a new run id. */
  rewinds?: number;
  /** The last due time before the clock was set back, which must not be caught up again. */
  passed?: number;
}

interface SchedulerOptions {
  library: Pick<JobLibrary, "list" | "editedAt">;
  runs: Pick<RunLog, "of" | "askedFor">;
  zones?: Pick<JobZones, "record">;
  store: State;
  /** Starts a run. Idempotent for each id. After "later", it is called again at the next tick. */
  start(job: CronJob, id: string, due?: number): Promise<"started" | "later">;
  /** Puts back a one-off that ran early because the clock was ahead. True if there was one. */
  restore(id: string): Promise<boolean>;
  now(): Date;
  warn(text: string): void;
}

export function scheduler(options: SchedulerOptions) {
  const { library, runs, zones, store, start, restore, now, warn } = options;
  /** Caches each job's next due time. An edit makes a new `CronJob`, which misses the cache. */
  const dueTimes = new WeakMap<CronJob, { seenAt: number; due: number }>();
  const isTrusted = jumpGuard();
  const sweep = sweeper(store, async (id) => {
    if (!(await restore(id))) return;
    const { rewinds = 0 } = (await store.get<Cursor>(`cron:${id}`)) ?? {};
    // With no timing, the cursor is made anew, as for a new job.
    await store.set(`cron:${id}`, { timing: "", time: 0, rewinds: rewinds + 1 });
  });

  async function startIfDue(job: CronJob, time: number): Promise<void> {
    const known = dueTimes.get(job);
    if (known && time < known.due && !wentBack(known.seenAt, time)) return;
    const cursor = await cursorOf(job, time);
    const first = job.timing.next(cursor.time) ?? Number.POSITIVE_INFINITY;
    dueTimes.set(job, { seenAt: time, due: first });
    if (time < first) return;

    const due = lastDue(job.timing, first, time);
    const isRepeat = due === cursor.passed && isLate(due, time);
    if (!isRepeat && isWanted(job, due, time)) {
      // The id is deterministic, so a crash before the cursor is stored does not run the job twice.
      const id = `cron:${job.id}:${first}${cursor.rewinds ? `:${cursor.rewinds}` : ""}`;
      if ((await start(job, id, due)) === "later") return;
    }
    // Move the cursor to now, so that any number of missed times make only one run.
    await store.set(`cron:${job.id}`, { ...cursor, time });
  }

  function isWanted(job: CronJob, due: number, time: number): boolean {
    if (!job.enabled || !isInActiveHours(job, time)) return false;
    return due >= (pauseOf(runs.of(job.id), job.version, time)?.until ?? 0);
  }

  async function cursorOf(job: CronJob, time: number): Promise<Cursor> {
    const old = await store.get<Cursor>(`cron:${job.id}`);
    const { since } = job;
    const timing = timingKeysOf(job);
    let cursor: Cursor;
    if (old?.timing === timing) {
      const earliest = Math.max(time, since ? Date.parse(since) : 0);
      if (!wentBack(old.time, earliest)) return old;
      cursor = rewound(old, job, earliest);
    } else {
      cursor = { timing, since, seen: time, time: setAt(job, old, time), rewinds: old?.rewinds };
    }
    await store.set(`cron:${job.id}`, cursor);
    return cursor;
  }

  /** When a new timing was set. The job has missed no time before that. */
  function setAt({ id, at, since }: CronJob, old: Cursor | undefined, time: number): number {
    if (since && since !== old?.since) return Date.parse(since);
    if (!at) return time;
    // An `at` that was written by hand runs even if that time has already passed.
    if (!old?.timing.includes(JSON.stringify(at))) return since ? Date.parse(since) : 0;
    // It was turned on, or given another zone, by hand. The server may have been down since then.
    const edited = library.editedAt(id);
    return edited >= (old.seen ?? 0) ? Math.min(edited, time) : time;
  }

  /** Whether a server has seen the job with this time, turned on or off. */
  async function isScheduled(job: CronJob): Promise<boolean> {
    const cursor = await store.get<Cursor>(`cron:${job.id}`);
    return [true, false].some((enabled) => cursor?.timing === timingKeysOf({ ...job, enabled }));
  }

  /** Returns the jobs that it found. */
  return async function tick(): Promise<CronJob[]> {
    const listed = library.list();
    const hasNewZones = await zones?.record(listed.jobs, isScheduled);
    const { jobs, broken } = hasNewZones ? library.list() : listed;
    const time = now().getTime();
    const warnOf = (id: string) => (error: unknown) => warn(`${id}: ${describeError(error)}`);
    if (isTrusted(time)) {
      for (const job of jobs) await startIfDue(job, time).catch(warnOf(job.id));
      await sweep([...jobs.map(({ id }) => id), ...broken.keys()], time);
    }
    for (const asked of runs.askedFor()) {
      const job = jobs.find(({ id }) => id === asked.job);
      const state = job && (await start(job, `cron:${job.id}:asked:${asked.id}`));
      if (state !== "later") asked.done();
    }
    return jobs;
  };
}

function timingKeysOf({ schedule, at, every, timezone, enabled, since }: CronJob): string {
  return JSON.stringify([schedule, at, every, timezone, enabled, since]);
}

/** Moves a cursor back with the clock. Left in the future, it would keep its job from running. */
function rewound(old: Cursor, { timing }: CronJob, time: number): Cursor {
  const first = timing.next(time);
  const passed = first && first <= old.time ? lastDue(timing, first, old.time) : undefined;
  return { ...old, time, passed, rewinds: (old.rewinds ?? 0) + 1 };
}
