// A route is a model and a key. This lists the routes for a call, and chooses which to try next.
import type { Llm } from "../../../../src/core/model.ts";
import { type Fault, KEY_FAULTS, type Reason } from "../../core/faults.ts";
import { idOf, type KeyRing, type Profile } from "./keys.ts";

const FIRST_WAIT_MS = 2000;
const LONGEST_BACKOFF_MS = 60_000;
/** If a server asks for a longer wait than this, the error is reported instead. */
const LONGEST_WAIT_MS = 5 * 60_000;
/** Waiting does not fix these. */
const PERMANENT: Reason[] = ["auth", "billing", "not_found"];

export interface Route {
  llm: Llm;
  profile: Profile;
  failures: number;
  /** When the route may be tried again. Infinite if never. */
  notBefore: number;
}

/** Every key with the first model, then every key with the next. */
export function routesFor(models: Llm[], keys: KeyRing): Route[] {
  return models.flatMap((llm) =>
    keys.profilesFor(llm).map((profile) => {
      const { api_key, api_base, workspace_id } = profile;
      const withKey = { ...llm, api_key, api_base, workspace_id };
      return { llm: withKey, profile, failures: 0, notBefore: 0 };
    }),
  );
}

/** A cooldown only changes the order. With one key, it must not lock every session out. */
export function nextRoute(routes: Route[], keys: KeyRing, now: number): Route | undefined {
  const soonest = Math.min(...routes.map(({ notBefore }) => notBefore));
  if (!Number.isFinite(soonest)) return undefined;
  const ready = routes.filter(({ notBefore }) => notBefore <= Math.max(now, soonest));
  return ready.find(({ profile }) => !keys.cooldownOf(profile)) ?? ready[0];
}

/** Postpones every route that would fail in the same way as `failed` did. */
export function postpone(
  routes: Route[],
  failed: Route,
  fault: Fault,
  maxRetries: number,
  now: number,
) {
  const ofKey = isKeyFault(fault);
  const isPermanent = PERMANENT.includes(fault.reason);
  const failures = failed.failures + 1;
  // Jitter, so that sessions which failed together do not all come back together.
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** failed.failures, LONGEST_BACKOFF_MS);
  const wait = fault.retryAfterMs ?? Math.round(backoff * (1 - Math.random() / 4));
  const givenUp = isPermanent || failures > maxRetries || wait > LONGEST_WAIT_MS;

  for (const route of routes) {
    const sameKey = idOf(route.profile) === idOf(failed.profile);
    const sameModel =
      route.llm.model === failed.llm.model && route.llm.api_base === failed.llm.api_base;
    // A rate limit is for one key with one model; a bad key is bad for every model.
    const alike = ofKey ? sameKey && (isPermanent || sameModel) : sameModel;
    if (!alike) continue;
    route.failures = failures;
    route.notBefore = Math.max(route.notBefore, givenUp ? Number.POSITIVE_INFINITY : now + wait);
  }
}

export function isKeyFault({ reason }: Fault): boolean {
  return KEY_FAULTS.some((known) => known === reason);
}
