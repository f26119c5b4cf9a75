// Watches the requests that sessions wait for. When one ends, runs its call if the owner approved, and
// wakes the session with the outcome.

import { once } from "node:events";
import { envelope } from "../../../../src/core/envelope.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Job } from "../../../../src/core/queue.ts";
import { textResult } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import type { Activity } from "../../core/activity.ts";
import type { DeferredCall } from "../../core/followers.ts";
import { failedResult } from "../../core/message-text.ts";
import { kindOf } from "../../core/origins.ts";
import { measureTool } from "../../engine/measure.ts";
import { clipForModel } from "../../lib/clip.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { count, excerpt, spelledOut } from "../../lib/text.ts";
import { ANSWER_TAG } from "./call-output.ts";
import { type Call, type Held, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import { type Answer, answerIn, EXPIRED, ONLY_ONCE, outcomeOf, scopeIn } from "./outcome.ts";
import { approvalReporter } from "./report.ts";
import type { Requests } from "./requests.ts";
import { type Ran, runApproved } from "./run-approved.ts";

/** What the session is told. `refusal` says why the work was not done. */
type Report = Ran & { refusal?: string; fate?: Fate };
type Fate = Omit<DeferredCall, "request">;

const STOPPED = "The approved call was stopped before it had finished.";

export function requestSettler(app: App, requests: Requests, notices: Notices) {
  const { engine, inbox, consent, limits, now, warn } = app;
  const { collection, held, endings, whyCancelled } = requests;
  const approvals = approvalReporter(app);
  const isOpen = requests.openCheck();
  const underWay = new Map<string, Promise<void>>();
  const calls = new Set<Activity>();
  const shutdown = new AbortController();
  let isClosing = false;

  /** Does not wait for the calls that it starts, so a slow command delays no other answer. */
  async function tick(): Promise<void> {
    for (const call of calls) if (whyCancelled(call.from)) await call.stop();
    for (const job of await held.waiting()) {
      if (underWay.has(job.id) || isClosing) continue;
      const done = settle(job)
        .catch((error) => warn(`Request ${job.data.request}: ${describeError(error)}`))
        .finally(() => underWay.delete(job.id));
      underWay.set(job.id, done);
    }
  }

  async function settle({ id, lane }: Job<Held>): Promise<void> {
    // Read the entry again: an earlier `settle` may have changed or dropped it since it was listed.
    const job = (await held.waiting(lane)).find((each) => each.id === id);
    if (!job) return;
    const reason = whyCancelled(job.data.from);
    if (reason) return await withdraw(job, reason);
    const result = await reportOn(job);
    if (!result) return;
    if (!whyCancelled(job.data.from)) await wake(job, result);
    await publish(job.data, result.fate ?? { state: "refused" });
    await held.drop(job);
    approvals.forget(job.data);
  }

  /** Tells whatever shows the call, such as a conversation's record. */
  async function publish({ request, session, call }: Held, fate: Fate): Promise<void> {
    if (!call) return;
    for (const changed of engine.hooks().all("deferredCallChanged")) {
      await changed(session.id, call.id, { request, ...fate });
    }
  }

  /** Ends a request whose work was cancelled. No session is woken. */
  async function withdraw(job: Job<Held>, reason: string): Promise<void> {
    if (job.data.started) await endings.markInterrupted(job.data.request);
    else await endings.update(job.data.request, { state: "withdrawn", reason });
    const request = await collection.find(job.data.request);
    if (request?.state === "pending") await collection.cancel(request.id);
    await notices.close(job.data.request, `Withdrawn, and not run. ${excerpt(reason, 200)}`);
    await publish(job.data, { state: job.data.started ? "unknown" : "refused" });
    await held.drop(job);
    if (!job.data.started) approvals.report(job.data, reason);
    approvals.forget(job.data);
  }

  async function wake({ id, lane, data }: Job<Held>, result: Report): Promise<void> {
    const { request, from, session, call } = data;
    const about = { request: shortId(request), ...(call && { tool: call.name }) };
    const notes = [envelope(ANSWER_TAG, clipForModel(textOf(result), limits), about)];
    const images = result.content.filter((block) => block.type === "image");
    const { outside } = result;
    const traceparent = approvals.traceparentOf(data);
    const message: UserMessage = { role: "user", content: images, notes, outside, traceparent };
    const incoming = { from, session: session.id, message, refusal: result.refusal };
    await inbox.add({ id: `${id}:wake`, lane, data: incoming });
  }

  /** Undefined while the request is still open. */
  async function reportOn(job: Job<Held>): Promise<Report | undefined> {
    const { call, started, expires } = job.data;
    if (started) {
      await endings.markInterrupted(job.data.request);
      const text = `Approved, but ${NAME} stopped during the call. It may have run.`;
      return { ...textResult(text), fate: { state: "unknown" } };
    }

    const request = await collection.find(job.data.request);
    const isExpired = request && now().getTime() >= expires;
    if (isOpen(job.id, request) && !isExpired) return undefined;
    const answer = answerIn(request, expires);
    if (answer === EXPIRED) await endings.update(job.data.request, { state: "expired" });
    if (request?.state === "pending") await collection.cancel(request.id);
    const onlyOnce = (await conclude(job.data, answer)) === ONLY_ONCE;
    approvals.report(job.data, answer, request?.response?.responder);

    const refused = (refusal: string, text: string) => ({ ...textResult(text), refusal });
    if (typeof answer === "string")
      return refused(answer, answer + (call ? " It was not run." : ""));
    if (!call) return textResult(String(answer.answer));
    const comment = answer.comment ? `\nThey say: ${answer.comment}` : "";
    if (answer.decision === "approve") return await runCall(job, call, comment, onlyOnce);
    return answer.decision === "revise"
      ? refused("The owner asked for a change.", `Not run. They want a change.${comment}`)
      : refused("The owner rejected the request.", `Rejected, and not run.${comment}`);
  }

  /** Saves any lasting permission that the approval gives, and returns the outcome that it shows. */
  async function conclude(
    { request, offer, from, ownChat }: Held,
    answer: Answer,
  ): Promise<string> {
    const isYes = typeof answer !== "string" && answer.decision === "approve";
    const scope = isYes && offer && scopeIn(answer, offer);
    if (!scope) {
      const agentReplies = Boolean(ownChat) && kindOf(from) === "person";
      await notices.close(request, outcomeOf(answer), agentReplies);
      return outcomeOf(answer);
    }
    const given =
      scope === "always" ? "the rule is saved" : `allowed for this ${offer.job ? "run" : "chat"}`;
    const outcome = await consent.accept(offer, scope).then(
      () => `Approved, and ${given}. /permissions can revoke that.`,
      (error) => {
        warn(`Request ${request} is approved only once. ${describeError(error)}`);
        return ONLY_ONCE;
      },
    );
    await notices.close(request, outcome);
    return outcome;
  }

  async function runCall(
    job: Job<Held>,
    call: Call,
    comment: string,
    onlyOnce: boolean,
  ): Promise<Report> {
    // At most once: stored before the call starts, so that it is not run again after a crash.
    await held.save({ ...job, data: { ...job.data, started: true } });
    await endings.update(job.data.request, { state: "running", onlyOnce });
    const published = publish(job.data, { state: "running" }).catch((error) =>
      warn(describeError(error)),
    );
    const stopping = new AbortController();
    const activity: Activity = {
      id: shortId(job.data.request),
      what: excerpt(`approved ${call.name} ${spelledOut(call.input)}`, 100),
      from: job.data.from,
      stop: async () => stopping.abort(),
    };
    calls.add(activity);
    // The gate tells turns apart by their signals, so no two calls may have the same one.
    const signal = AbortSignal.any([shutdown.signal, stopping.signal]);
    const about = { call, tool: call.name, cause: approvals.traceparentOf(job.data) };
    const result: Ran = await measureTool(
      engine.monitor,
      { ...about, ...approvals.whoAsked(job.data) },
      signal,
      () => runApproved(app, job.data, call, signal).catch(failedResult),
    );
    calls.delete(activity);
    await published;

    const wasStopped = stopping.signal.aborted && result.isError;
    const failure = signal.aborted ? "stopped" : "failed";
    const state = result.isError ? failure : "ok";
    await endings.update(job.data.request, { state });
    let fate = result.isError ? "failed" : "has run";
    if (wasStopped)
      fate = "was then stopped by the user, and may have partly run. Do not repeat it";
    const lead = textResult(`Approved.${comment}\nThe call ${fate}:`);
    const content = [...lead.content, ...result.content];
    const refusal = wasStopped ? STOPPED : undefined;
    return { content, outside: result.outside, refusal, fate: { state, output: textOf(result) } };
  }

  /** Registered as a tick that ends only at shutdown, so that the server waits for running calls. */
  async function drain(serving: AbortSignal): Promise<void> {
    if (!serving.aborted) await once(serving, "abort");
    isClosing = true;
    const started = (await held.waiting()).filter(({ data }) => data.started).length;
    if (started > 0)
      warn(`Waiting for ${count(started, "approved call")}. Signal again to cut it short.`);
    await Promise.all(underWay.values());
  }

  async function stop(): Promise<void> {
    isClosing = true;
    shutdown.abort();
    await Promise.all(underWay.values());
  }

  /** Open requests are listed too, so that /stop withdraws them. */
  async function running(): Promise<Activity[]> {
    const open = (await held.waiting()).filter(({ data }) => !data.started);
    const waiting = open.map((job): Activity => {
      const { request, from, call } = job.data;
      const about = call ? `${call.name} ${spelledOut(call.input)}` : "a question";
      async function stop(): Promise<void> {
        // A job's run is woken with the refusal, so that its log says how it ended.
        if (from.schedule) await collection.cancel(request);
        else await withdraw(job, "It was stopped.");
      }
      const what = excerpt(`waiting for the owner: ${about}`, 100);
      return { id: shortId(request), what, from, stop };
    });
    return [...calls, ...waiting];
  }

  // With several servers only the gateway settles requests, or two could start the same call.
  const isActive = app.storage.peers?.isGateway ?? true;
  return { isActive, tick, drain, stop, running };
}
