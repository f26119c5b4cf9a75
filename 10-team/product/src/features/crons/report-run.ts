// Reports the end of a job's run as an operation, with the time and cost of its turn if it had one.

import { type Origin, TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { type CronJob, creatorOf } from "./job.ts";
import type { Run } from "./runs.ts";

/** `job` is absent if its file is gone. */
export function reportRun({ engine, people }: App, id: string, run: Run, job?: CronJob): void {
  const { monitor } = engine;
  const withRole = (from: Origin) => ({ ...from, role: people.roleOf(from) });
  const { status, session } = run;
  // A late run is still under way.
  if (status === "late") return;
  const outcome = status === "silent" ? "ok" : status;
  const about = { type: "job", job: id, run: run.id, session, outcome } as const;

  const queued = monitor.queued();
  if (queued?.from.schedule?.run === run.id) {
    const { from, startedAt, spent, turn } = queued;
    const { agent, reason, traceparent } = turn ?? {};
    monitor.report({
      ...about,
      from: withRole(from),
      agent,
      reason,
      startedAt,
      spent,
      traceparent,
    });
    return;
  }
  // A reminder, or a run that was skipped or deleted.
  const schedule = { job: id, run: run.id, agent: "", version: run.definition };
  const from = job && withRole({ ...TERMINAL, ...creatorOf(job), schedule });
  monitor.report({ ...about, from });
}
