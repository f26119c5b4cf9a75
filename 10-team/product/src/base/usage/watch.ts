// How a program that embeds Brine is told of each request to a model, and can refuse it.

import type { Reason } from "../../core/faults.ts";
import type { Tokens } from "./totals.ts";

export interface ModelCall {
  provider: string;
  model: string;
  /** A helper has a session of its own, and so has learning. */
  sessionId: string;
}

export interface FinishedModelCall extends ModelCall {
  /** Estimated if the server reported none. All are 0 if it refused the request. */
  tokens: Tokens;
  /** In dollars. Undefined if the model has no price. */
  cost: number | undefined;
  /** Set if it failed or was stopped. `reason` is undefined if the cause is not known. */
  error?: { message: string; reason: Reason | "aborted" | undefined };
}

export interface ModelCallWatcher {
  /** Called before each request to a model, whatever it is for. To refuse the request, throw. */
  beforeModelCall?(call: ModelCall): void | Promise<void>;
  /** Called when that request has ended, in any way. */
  afterModelCall?(call: FinishedModelCall): void;
}

declare module "../../../../src/core/feature.ts" {
  interface Feature extends ModelCallWatcher {}
}
