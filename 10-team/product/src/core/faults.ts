// Why a call to a model failed, grouped by what could make a retry succeed.

/** Another key may work. */
export const KEY_FAULTS = ["rate_limit", "auth", "billing", "timeout"] as const;
/** Another model may work. */
export const MODEL_FAULTS = ["overloaded", "connection", "not_found"] as const;
/** Only a different request can work. */
export const REQUEST_FAULTS = ["overflow", "request"] as const;

export type Reason = (typeof KEY_FAULTS | typeof MODEL_FAULTS | typeof REQUEST_FAULTS)[number];

export interface Fault {
  reason: Reason;
  /** How long the server asked us to wait. */
  retryAfterMs?: number;
}

export function withFault(error: Error, fault: Fault): Error {
  return Object.assign(error, { fault });
}

/** Undefined for an error that did not come from a model's server. */
export function faultOf(error: unknown): Fault | undefined {
  return error instanceof Error && "fault" in error ? (error.fault as Fault) : undefined;
}
