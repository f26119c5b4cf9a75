// Watches one run's model calls, to tell a failure of the agent from one that is not its fault.

import { withFault } from "../src/core/faults.ts";
import type { FinishedModelCall, ModelCall } from "../src/index.ts";
import { type Spent, spentOn, sum } from "./spending.ts";

/** What all the runs share. */
export interface Budget {
  /** Why no more calls may be made, if that is so. */
  whyStopped(): string | undefined;
  record(spent: Spent): void;
}

/** Why a run has no score. `lasting` means that every later run would meet the same. */
export interface Obstacle {
  reason: string;
  lasting?: boolean;
}

const LASTING_FAULTS = ["auth", "billing", "not_found"];

export function watchCalls(budget: Budget, practice: boolean) {
  const spent: Spent[] = [];
  /** Each session's last call, if it failed. A retry that works removes it. */
  const unanswered = new Map<string, FinishedModelCall>();
  let refusal: Obstacle | undefined;

  function beforeModelCall({ provider, model, sessionId }: ModelCall): void {
    const stopped = budget.whyStopped();
    if (stopped) refusal ??= { reason: stopped };
    if (provider === "practice" && !practice) {
      refusal ??= { reason: `There is no API key for ${model}, which a helper or learning uses.` };
    }
    if (refusal) throw new Error(refusal.reason);

    // A fallback model would be scored under this one's name. Told that the fallback does not exist,
    // the retry logic goes back to the first model.
    const failed = unanswered.get(sessionId);
    if (failed && failed.model !== model) {
      throw withFault(new Error("Evals use no fallback model."), { reason: "not_found" });
    }
  }

  function afterModelCall(call: FinishedModelCall): void {
    spent.push(spentOn(call));
    budget.record(spentOn(call));
    // An overflow is the agent's own to deal with, and so is a helper that it stops.
    const reason = call.error?.reason;
    const isOutage = call.error && reason !== "overflow" && reason !== "aborted";
    if (isOutage) unanswered.set(call.sessionId, call);
    else unanswered.delete(call.sessionId);
  }

  function obstacle(): Obstacle | undefined {
    const [failed] = unanswered.values();
    if (refusal || !failed?.error) return refusal;
    const { message, reason = "" } = failed.error;
    return { reason: message, lasting: LASTING_FAULTS.includes(reason) };
  }

  return { watcher: { beforeModelCall, afterModelCall }, obstacle, spent: () => sum(spent) };
}
