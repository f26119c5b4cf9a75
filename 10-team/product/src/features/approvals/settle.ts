// Watches the requests that sessions are waiting for. When one is over, its call is run if the owner
// approved it, and the session is woken with the outcome.

import { once } from "node:events";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Inbox } from "../../../../src/core/inbox.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Job } from "../../../../src/core/queue.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import { type ToolResult, textResult } from "../../../../src/core/tool.ts";
import type { Activity } from "../../core/activity.ts";
import type { Offer, Scope } from "../../core/consent.ts";
import { kindOf } from "../../core/origins.ts";
import type { Outside } from "../../core/outside.ts";
import { clipForModel, type OutputLimits } from "../../lib/clip.ts";
import { describeError } from "../../lib/errors.ts";
import { count, excerpt, spelledOut } from "../../lib/text.ts";
import type { Collection, Request } from "./collection/index.ts";
import { type Held, type HeldQueue, shortId } from "./held.ts";
import type { Notices } from "./notices.ts";
import { type Answer, answerIn, outcomeOf, scopeIn } from "./outcome.ts";

type Call = NonNullable<Held["call"]>;
/** What the session is told. `refusal` says why the work was not done. */
type Ending = Ran & { refusal?: string };
type Ran = ToolResult & { outside?: Outside };

const STOPPED = "The approved call was stopped before it had finished.";

export interface SettleOptions {
  collection: Collection;
  held: HeldQueue;
  inbox: Inbox;
  notices: Notices;
  /** Runs the call through every check but the asking, with the role that its sender has now. */
  run(held: Held & { call: Call }, signal: AbortSignal): Promise<Ran>;
  /** Stores a chat's grant, or saves the rules. */
  accept(offer: Offer, scope: Scope): Promise<void>;
  whyCancelled(from: Origin): string | undefined;
  limits: OutputLimits;
  now(): Date;
  warn(text: string): void;
}

export function settling(options: SettleOptions) {
  const { collection, held, inbox, notices, whyCancelled, limits, now, warn } = options;
  const underWay = new Map<string, Promise<void>>();
  const calls = new Set<Activity>();
  /** An editor removes a file for a moment as it saves, so that has to be seen twice. */
  const missing = new Set<string>();
  const ending = new AbortController();
  let isClosing = false;

  /** Does not wait for what it starts, so a slow command holds up no other answer. */
  async function look(): Promise<void> {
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
    // Read again, now that nothing else in this process can be working on it.
    const job = (await held.waiting(lane)).find((each) => each.id === id);
    if (!job) return;
    const reason = whyCancelled(job.data.from);
    if (reason) return await withdraw(job, reason);
    const result = await endingOf(job);
    if (!result) return;
    if (!whyCancelled(job.data.from)) await wake(job, result);
    await held.drop(job);
  }

  /** Nobody is left to hear of it, so no session is woken. */
  async function withdraw(job: Job<Held>, reason: string): Promise<void> {
    const request = await collection.find(job.data.request);
    if (request?.state === "pending") await collection.cancel(request.id);
    await notices.close(job.data.request, `Withdrawn, and not run. ${excerpt(reason, 200)}`);
    await held.drop(job);
  }

  async function wake({ id, lane, data }: Job<Held>, result: Ending): Promise<void> {
    const { request, from, session, call } = data;
    const about = { request: shortId(request), ...(call && { tool: call.name }) };
    const notes = [envelope("answer-from-owner", clipForModel(textOf(result), limits), about)];
    const images = result.content.filter((block) => block.type === "image");
    const message: UserMessage = { role: "user", content: images, notes, outside: result.outside };
    const { refusal } = result;
    await inbox.add({
      id: `${id}:wake`,
      lane,
      data: { from, session: session.id, message, refusal },
    });
  }

  /** Undefined while the request is still open. */
  async function endingOf(job: Job<Held>): Promise<Ending | undefined> {
    const { call, started, expires } = job.data;
    if (started) return textResult("Approved, but Brine stopped during the call. It may have run.");

    const request = await collection.find(job.data.request);
    if (isStillOpen(job, request)) return undefined;
    if (request?.state === "pending") await collection.cancel(request.id);
    const answer = answerIn(request, expires);
    await conclude(job.data, answer);

    const refused = (refusal: string, text: string) => ({ ...textResult(text), refusal });
    if (typeof answer === "string")
      return refused(answer, answer + (call ? " It was not run." : ""));
    if (!call) return textResult(String(answer.answer));
    const comment = answer.comment ? `\nThey say: ${answer.comment}` : "";
    if (answer.decision === "approve") return await perform(job, call, comment);
    return answer.decision === "revise"
      ? refused("The owner asked for a change.", `Not run. They want a change.${comment}`)
      : refused("The owner rejected the request.", `Rejected, and not run.${comment}`);
  }

  function isStillOpen({ id, data }: Job<Held>, request: Request | undefined): boolean {
    const wasMissing = missing.delete(id);
    if (request) return request.state === "pending" && now().getTime() < data.expires;
    if (!wasMissing) missing.add(id);
    return !wasMissing;
  }

  /** Stores what a yes gives beyond this call, and shows the owner the outcome. */
  async function conclude({ request, offer, from, ownChat }: Held, answer: Answer): Promise<void> {
    const isYes = typeof answer !== "string" && answer.decision === "approve";
    const scope = isYes && offer && scopeIn(answer, offer);
    if (!scope) {
      const agentReplies = Boolean(ownChat) && kindOf(from) === "person";
      return await notices.close(request, outcomeOf(answer), agentReplies);
    }
    const given =
      scope === "always" ? "the rule is saved" : `allowed for this ${offer.job ? "run" : "chat"}`;
    const outcome = await options.accept(offer, scope).then(
      () => `Approved, and ${given}. /permissions can revoke that.`,
      (error) => {
        warn(`Request ${request} is approved only once. ${describeError(error)}`);
        return "Approved only once, since more could not be saved. The log says why.";
      },
    );
    await notices.close(request, outcome);
  }

  async function perform(job: Job<Held>, call: Call, comment: string): Promise<Ending> {
    // Stored before the call starts: after a crash, "it may have run" is better than twice.
    await held.save({ ...job, data: { ...job.data, started: true } });
    const stopping = new AbortController();
    const activity: Activity = {
      id: shortId(job.data.request),
      what: excerpt(`approved ${call.name} ${spelledOut(call.input)}`, 100),
      from: job.data.from,
      stop: async () => stopping.abort(),
    };
    calls.add(activity);
    // The gate tells turns apart by their signals, so no two calls may have the same one.
    const signal = AbortSignal.any([ending.signal, stopping.signal]);
    const result = await options.run({ ...job.data, call }, signal).catch((error): Ran => {
      return { ...textResult(describeError(error)), isError: true };
    });
    calls.delete(activity);

    const wasStopped = stopping.signal.aborted && result.isError;
    const fate = wasStopped
      ? "was then stopped by the user, and may have partly run. Do not repeat it"
      : result.isError
        ? "failed"
        : "has run";
    const lead = textResult(`Approved.${comment}\nThe call ${fate}:`);
    const content = [...lead.content, ...result.content];
    return { content, outside: result.outside, refusal: wasStopped ? STOPPED : undefined };
  }

  /** A tick that lasts. A server that is stopping waits for its ticks as it does for its turns. */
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
    ending.abort();
    await Promise.all(underWay.values());
  }

  /** An open request is work that a yes would start, so /stop withdraws it. */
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
      return {
        id: shortId(request),
        what: excerpt(`waiting for the owner: ${about}`, 100),
        from,
        stop,
      };
    });
    return [...calls, ...waiting];
  }

  return { look, drain, stop, running };
}
