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
import { kindOf } from "../../core/origins.ts";
import { clipForModel } from "../../lib/clip.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { count, excerpt, spelledOut } from "../../lib/text.ts";
import { approvedCalls, type Fate, type Report } from "./approved-calls.ts";
import { ANSWER_TAG } from "./call-output.ts";
import { InboxError } from "./collection/index.ts";
import { type Held, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import {
  type Answer,
  answerIn,
  CANCELLED,
  EXPIRED,
  ONLY_ONCE,
  outcomeOf,
  scopeIn,
} from "./outcome.ts";
import { approvalReporter } from "./report.ts";
import { requestTasks } from "./request-tasks.ts";
import type { Requests } from "./requests.ts";

export function requestSettler(app: App, requests: Requests, notices: Notices) {
  const { engine, inbox, consent, limits, now, warn } = app;
  const { collection, held, endings, whyCancelled } = requests;
  const approvals = approvalReporter(app);
  const isOpen = requests.openCheck();
  const tasks = requestTasks();
  const shutdown = new AbortController();
  const calls = approvedCalls(app, requests, { approvals, publish, shutdown: shutdown.signal });
  let isClosing = false;

  /** Does not wait for the calls that it starts, so a slow command delays no other answer. */
  async function tick(): Promise<void> {
    for (const call of calls.running.values()) if (whyCancelled(call.from)) await call.stop();
    for (const job of await held.waiting()) {
      if (tasks.has(job.id) || isClosing) continue;
      tasks
        .start(job.id, (stopping) => settle(job, stopping))
        .catch((error) => warn(`Request ${job.data.request}: ${describeError(error)}`));
    }
  }

  /** Reads an entry again, as an earlier task may have changed or dropped it since it was listed. */
  async function reread({ id, lane }: Job<Held>): Promise<Job<Held> | undefined> {
    return (await held.waiting(lane)).find((each) => each.id === id);
  }

  async function settle(listed: Job<Held>, stopping: AbortController): Promise<void> {
    const job = await reread(listed);
    if (!job) return;
    const reason = whyCancelled(job.data.from);
    if (reason) return await withdraw(job, reason);
    const result = await reportOn(job, stopping);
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

  /** For /stop. The request may have been answered, and its call started, since it was listed. */
  async function stopRequest(listed: Job<Held>): Promise<void> {
    const call = calls.running.get(listed.id);
    if (call) return await call.stop();
    await tasks.interrupt(listed.id, async () => {
      const job = await reread(listed);
      // If its call has run meanwhile, a tick reports that.
      if (job && !job.data.started) await withdraw(job, "It was stopped.");
    });
  }

  /** Ends a request whose work was cancelled or stopped. No chat's session is woken. */
  async function withdraw(job: Job<Held>, reason: string): Promise<void> {
    const { from } = job.data;
    if (job.data.started) await endings.markInterrupted(job.data.request);
    else await endings.update(job.data.request, { state: "withdrawn", reason });
    const request = await collection.find(job.data.request);
    if (request?.state === "pending") await collection.cancel(request.id).catch(ignoreIfAnswered);
    await notices.close(job.data.request, `Withdrawn, and not run. ${excerpt(reason, 200)}`);
    // A scheduled run that is still wanted is woken with the refusal, so that its log says how it ended.
    if (from.schedule && !job.data.started && !whyCancelled(from))
      await wake(job, notDone(job.data, CANCELLED));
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

  /** Undefined if there is nothing to tell the session: the request is still open, or is withdrawn. */
  async function reportOn(job: Job<Held>, stopping: AbortController): Promise<Report | undefined> {
    const { call, started, expires } = job.data;
    if (started) {
      await endings.markInterrupted(job.data.request);
      const text = `Approved, but ${NAME} stopped during the call. It may have run.`;
      return { ...textResult(text), fate: { state: "unknown" } };
    }

    const request = await collection.find(job.data.request);
    const isExpired = request && now().getTime() >= expires;
    if (isOpen(job.id, request) && !isExpired) return undefined;
    // A withdrawal that was cut short is finished here, whatever the request's file says.
    const ending = await endings.get(job.data.request);
    if (ending?.state === "withdrawn") return void (await withdraw(job, ending.reason ?? ""));
    // After a /stop, `stopRequest` is waiting to withdraw the request.
    if (stopping.signal.aborted) return undefined;

    const answer = answerIn(request, expires);
    if (answer === EXPIRED) await endings.update(job.data.request, { state: "expired" });
    if (request?.state === "pending") await collection.cancel(request.id);
    const onlyOnce = (await conclude(job.data, answer)) === ONLY_ONCE;
    approvals.report(job.data, answer, request?.response?.responder);

    // Checked again, with no `await` between this and the start of the call.
    if (stopping.signal.aborted) return undefined;
    if (typeof answer === "string") return notDone(job.data, answer);
    if (!call) return textResult(String(answer.answer));
    const comment = answer.comment ? `\nThey say: ${answer.comment}` : "";
    if (answer.decision === "approve")
      return await calls.run(job, { call, comment, onlyOnce }, stopping);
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

  /** Registered as a tick that ends only at shutdown, so that the server waits for running calls. */
  async function drain(serving: AbortSignal): Promise<void> {
    if (!serving.aborted) await once(serving, "abort");
    isClosing = true;
    const started = (await held.waiting()).filter(({ data }) => data.started).length;
    if (started > 0)
      warn(`Waiting for ${count(started, "approved call")}. Signal again to cut it short.`);
    await tasks.allEnded();
  }

  async function stop(): Promise<void> {
    isClosing = true;
    shutdown.abort();
    await tasks.allEnded();
  }

  /** Open requests are listed too, so that /stop withdraws them. */
  async function running(): Promise<Activity[]> {
    const open = (await held.waiting()).filter(
      ({ id, data }) => !data.started && !calls.running.has(id),
    );
    const waiting = open.map((job): Activity => {
      const { request, from, call } = job.data;
      const about = call ? `${call.name} ${spelledOut(call.input)}` : "a question";
      const what = excerpt(`waiting for the owner: ${about}`, 100);
      return { id: shortId(request), what, from, stop: () => stopRequest(job) };
    });
    return [...calls.running.values(), ...waiting];
  }

  // With several servers only the gateway settles requests, or two could start the same call.
  const isActive = app.storage.peers?.isGateway ?? true;
  return { isActive, tick, drain, stop, running };
}

/** An answer may come just before the request is cancelled. It is withdrawn all the same. */
function ignoreIfAnswered(error: unknown): void {
  if (!(error instanceof InboxError && error.kind === "conflict")) throw error;
}

function refused(refusal: string, text: string): Report {
  return { ...textResult(text), refusal };
}

/** For a request that got no answer that counts. */
function notDone({ call }: Held, why: string): Report {
  return refused(why, why + (call ? " It was not run." : ""));
}
