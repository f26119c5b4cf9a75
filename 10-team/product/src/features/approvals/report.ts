// Reports the end of a request as an operation, which lasted for as long as the owner took.

import type { Outcome, Who } from "../../core/operations.ts";
import type { Monitor } from "../../engine/monitor.ts";
import { type Held, shortId } from "./held.ts";
import { type Answer, EXPIRED } from "./outcome.ts";

export function approvalReporter(monitor: Monitor) {
  /** The trace context of each request that has been reported. Settling one may take several tries. */
  const reported = new Map<string, string | undefined>();

  /** An `answer` that is a string says why there is none. */
  function report(held: Held, answer: Answer | string, responder?: string): void {
    if (reported.has(held.request)) return;
    const { traceparent } = monitor.report({
      type: "approval",
      ...whoAsked(held),
      tool: held.call?.name,
      request: shortId(held.request),
      answeredBy: typeof answer === "string" ? undefined : responder,
      outcome: outcomeFor(held, answer),
      startedAt: held.asked,
      cause: held.traceparent,
    });
    reported.set(held.request, traceparent);
  }

  return {
    report,
    /** For what the answer sets off: the approved call, and the next turn. */
    traceparentOf: (held: Held) => reported.get(held.request) ?? held.traceparent,
    forget: (held: Held) => reported.delete(held.request),
  };
}

export function whoAsked({ from, session }: Held): Who {
  return { from, agent: session.agent, session: session.id };
}

function outcomeFor({ call }: Held, answer: Answer | string): Outcome {
  if (typeof answer === "string") return answer === EXPIRED ? "expired" : "stopped";
  if (!call) return "answered";
  return answer.decision === "approve" ? "approved" : "rejected";
}
