// What the routes under /cron-cards return. The console imports these types, so this file imports nothing.

export type RunStatus =
  "ok" | "silent" | "failed" | "late" | "waiting" | "refused" | "stopped" | "skipped";

export interface RunCard {
  id: string;
  /** ISO 8601, like every time here. */
  time: string;
  status: RunStatus;
  /** The whole result. */
  text: string;
  /** Absent for a reminder, and once the session has been deleted. */
  session?: string;
}

/** What a job says and whom it is for. */
export interface JobText {
  id: string;
  name: string;
  description: string;
  kind: "prompt" | "message" | "heartbeat";
  body: string;
  agent?: string;
  /** The person whom a reminder is for, if that is not its creator. */
  recipient?: string;
  /** Where its messages go, in words. */
  destination: string;
  /** Absent for the owner. */
  creator?: string;
}

export interface JobCard extends JobText {
  schedule?: string;
  /** The interval. */
  minutes?: number;
  /** For a job that runs once: the instant, and the same as `2031-01-31T09:30` in `zone`. */
  once?: { time: string; local: string };
  /** The timing, such as "Every 2h". It names no zone. */
  words: string;
  /** Absent for an interval, which is the same in every zone. */
  zone?: string;
  enabled: boolean;
  next?: NextRun<string>;
  isRunning: boolean;
  last?: RunCard;
  /** Why it will not work as its card says. */
  problem?: string;
}

export interface NextRun<Time> {
  time: Time;
  /** `retry`: a failed run is tried again. `pause`: the job keeps failing, and is paused until then. */
  reason?: "retry" | "pause";
}

/** A one-off that has run, and has been removed. */
export interface FinishedCard extends JobText {
  run: RunCard;
}

export interface JobCards {
  jobs: JobCard[];
  broken: { id: string; problem: string; isHeartbeat: boolean }[];
  /** Newest first. */
  finished: FinishedCard[];
}

/** A timing, as it would be read if it were saved now. */
export interface Preview {
  words?: string;
  next?: string;
  problem?: string;
}
