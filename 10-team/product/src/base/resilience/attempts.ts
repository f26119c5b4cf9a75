// Retries a model call over its routes, and emits an event for each retry.

import type { Turn } from "../../../../src/core/loop.ts";
import type { Llm, Model, ModelRequest } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import { likelyProvider, parseProvider } from "../../config/config.ts";
import { faultOf, REQUEST_FAULTS, type Reason, withFault } from "../../core/faults.ts";
import { withoutStaleThinking } from "../../core/thinking.ts";
import { describeError } from "../../lib/errors.ts";
import type { KeyRing } from "./keys.ts";
import { withoutRepeats } from "./no-repeat.ts";
import { isKeyFault, nextRoute, postpone, type Route, routesFor } from "./routes.ts";

export interface Policy {
  keys: KeyRing;
  /** Undefined when retries are off, and with them other keys and fallback models. */
  maxRetries(): number | undefined;
  now(): number;
  sleep(milliseconds: number, signal: AbortSignal): Promise<unknown>;
  counts: Record<"calls" | "failures" | "waits" | "rotations" | "fallbacks" | "summaries", number>;
  /** How the next call is to fail, for /simulate-failure. */
  simulated?: Reason;
}

export function withRetries(next: Model, turn: Omit<Turn, "model">, policy: Policy): Model {
  const { session, emit } = turn;
  const { keys, counts } = policy;

  return async (request, { signal, onDelta }) => {
    const models = policy.maxRetries() === undefined ? [] : fallbacksOf(session, request.llm);
    const routes = routesFor([request.llm, ...models], keys);
    const nextAttempt = withoutRepeats(onDelta);
    // The first attempt always uses the requested model, so that a fallback is never silent.
    const own = routes.filter(({ llm }) => llm.model === request.llm.model);
    let route = nextRoute(own, keys, policy.now());
    if (request.purpose === "summary") counts.summaries++;

    for (let attempt = 0; route; attempt++) {
      try {
        counts.calls++;
        throwIfSimulated(policy);
        const reply = await next(requestFor(route, request, session), {
          signal,
          onDelta: nextAttempt(),
        });
        keys.endCooldown(route.profile);
        if (attempt > 0) emit({ type: "auto_retry_end", success: true, attempt });
        return reply;
      } catch (error) {
        const errorMessage = describeError(error);
        const retry: Retry | undefined = signal.aborted
          ? undefined
          : planRetry(routes, route, error, policy);
        if (!retry) {
          if (attempt > 0)
            emit({ type: "auto_retry_end", success: false, attempt, finalError: errorMessage });
          throw error;
        }
        emit({ type: "auto_retry_start", attempt: attempt + 1, errorMessage, ...retry.notice });
        if (retry.notice.delayMs > 0) await policy.sleep(retry.notice.delayMs, signal);
        route = retry.route;
      }
    }
    throw new Error(`There is no key with which to call ${request.llm.model}.`);
  };
}

type Retry = NonNullable<ReturnType<typeof planRetry>>;

/** Records a failure, and returns the route to try next, if there is one. */
function planRetry(routes: Route[], failed: Route, error: unknown, policy: Policy) {
  const { keys, counts } = policy;
  const fault = faultOf(error);
  const maxRetries = policy.maxRetries();
  if (fault) counts.failures++;
  if (!fault || REQUEST_FAULTS.some((reason) => reason === fault.reason)) return undefined;
  if (isKeyFault(fault)) keys.startCooldown(failed.profile, fault);
  if (maxRetries === undefined) return undefined;

  const now = policy.now();
  postpone(routes, failed, fault, maxRetries, now);
  const route = nextRoute(routes, keys, now);
  if (!route) return undefined;

  const delayMs = Math.max(0, route.notBefore - now);
  const model = route.llm.model === failed.llm.model ? undefined : route.llm.model;
  const profile = route.profile.name === failed.profile.name ? undefined : route.profile.name;
  if (delayMs > 0) counts.waits++;
  if (model && model !== routes[0]?.llm.model) counts.fallbacks++;
  if (profile) counts.rotations++;
  const maxAttempts = routes.length * (maxRetries + 1) - 1;
  return { route, notice: { reason: fault.reason, maxAttempts, delayMs, model, profile } };
}

/** Thinking that was signed by one model or server is of no use to another. */
function requestFor({ llm }: Route, request: ModelRequest, session: Session): ModelRequest {
  const moved = llm.model !== request.llm.model || llm.api_base !== request.llm.api_base;
  return moved ? withoutStaleThinking({ ...request, llm }, session.messages) : { ...request, llm };
}

/** The fallback models that have a key. The practice model never replaces a real one. */
export function fallbacksOf(session: Session, first: Llm): Llm[] {
  const models = (first.fallback_models ?? []).map((id) => {
    const parsed = parseProvider({ model: id }, first.routes);
    const { provider = likelyProvider(id, first.wanted), model } = parsed;
    const llm = session.agent.llmWith({ ...session.choices, provider, model });
    return { ...llm, max_tokens: first.max_tokens };
  });
  const isReal = (llm: Llm) => llm.provider !== "practice";
  return models.filter((llm) => llm.model !== first.model && isReal(llm) === isReal(first));
}

function throwIfSimulated(policy: Policy): void {
  const reason = policy.simulated;
  policy.simulated = undefined;
  if (reason) throw withFault(new Error(`This is a simulated failure (${reason}).`), { reason });
}
