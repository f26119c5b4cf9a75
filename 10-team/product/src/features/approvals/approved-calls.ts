// Starts each approved call at most once, and lists those that are running, so that they can be stopped.

import { textOf } from "../../../../src/core/messages.ts";
import type { Job } from "../../../../src/core/queue.ts";
import { textResult } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import type { Activity } from "../../core/activity.ts";
import type { DeferredCall } from "../../core/followers.ts";
import { failedResult } from "../../core/message-text.ts";
import { measureTool } from "../../engine/measure.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt, spelledOut } from "../../lib/text.ts";
import { type Call, type Held, shortId } from "./held.ts";
import type { approvalReporter } from "./report.ts";
import type { Requests } from "./requests.ts";
import { NOT_BEGUN, type Ran, runApproved } from "./run-approved.ts";

/** What the session is told. `refusal` says why the work was not done. */
export type Report = Ran & { refusal?: string; fate?: Fate };
export type Fate = Omit<DeferredCall, "request">;

interface Approval {
  call: Call;
  comment: string;
  /** Set if the owner's lasting approval could not be saved. */
  onlyOnce: boolean;
}

interface Options {
  approvals: ReturnType<typeof approvalReporter>;
  publish(held: Held, fate: Fate): Promise<void>;
  shutdown: AbortSignal;
}

const STOPPED = "The approved call was stopped before it had finished.";

export function approvedCalls(app: App, { held, endings }: Requests, options: Options) {
  const { approvals, publish, shutdown } = options;
  /** By the id of the request's job. */
  const running = new Map<string, Activity>();

  async function run(job: Job<Held>, approval: Approval, stopping: AbortController) {
    const { call } = approval;
    running.set(job.id, {
      id: shortId(job.data.request),
      what: excerpt(`approved ${call.name} ${spelledOut(call.input)}`, 100),
      from: job.data.from,
      stop: async () => stopping.abort(),
    });
    return await runCall(job, approval, stopping.signal).finally(() => running.delete(job.id));
  }

  async function runCall(
    job: Job<Held>,
    { call, comment, onlyOnce }: Approval,
    stopped: AbortSignal,
  ): Promise<Report> {
    // At most once: stored before the call starts, so that it is not run again after a crash.
    await held.save({ ...job, data: { ...job.data, started: true } });
    await endings.update(job.data.request, { state: "running", onlyOnce });
    const published = publish(job.data, { state: "running" }).catch((error) =>
      app.warn(describeError(error)),
    );
    // The gate tells turns apart by their signals, so no two calls may have the same one.
    const signal = AbortSignal.any([shutdown, stopped]);
    const about = { call, tool: call.name, cause: approvals.traceparentOf(job.data) };
    const result: Ran = await measureTool(
      app.engine.monitor,
      { ...about, ...approvals.whoAsked(job.data) },
      signal,
      () => runApproved(app, job.data, call, signal).catch(failedResult),
    );
    await published;

    const wasStopped = stopped.aborted && result.isError;
    const failure = signal.aborted ? "stopped" : "failed";
    const state = result.isError ? failure : "ok";
    await endings.update(job.data.request, { state });
    let fate = result.isError ? "failed" : "has run";
    if (wasStopped) {
      const risk =
        textOf(result) === NOT_BEGUN ? "" : ", and may have partly run. Do not repeat it";
      fate = `was then stopped by the user${risk}`;
    }
    const lead = textResult(`Approved.${comment}\nThe call ${fate}:`);
    const content = [...lead.content, ...result.content];
    const refusal = wasStopped ? STOPPED : undefined;
    return { content, outside: result.outside, refusal, fate: { state, output: textOf(result) } };
  }

  return { run, running };
}
