// Reports the end of a request as an operation, which lasted for as long as the owner took.

import type { App } from "../../base/app.ts";
import type { Outcome, Who } from "../../core/operations.ts";
import { type Held, shortId } from "./held.ts";
import { type Answer, EXPIRED } from "./outcome.ts";

export function approvalReporter({ engine, people }: Pick<App, "engine" | "people">) {
  /** The trace context of each request that has been reported. Settling one may take several tries. */
  const reported = new Map<string, string | undefined>();

  function whoAsked({ from, session }: Held): Who {
    const role = people.roleOf(from);
    return { from: { ...from, role }, agent: session.agent, session: session.id };
  }

  /** An `answer` that is a string says why there is none. */
  function report(held: Held, answer: Answer | string, responder?: string): void {
    if (reported.has(held.request)) return;
    const { traceparent } = engine.monitor.report({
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
    whoAsked,
    report,
    /** For what the answer sets off: the approved call, and the next turn. */
    traceparentOf: (held: Held) => reported.get(held.request) ?? held.traceparent,
    forget: (held: Held) => reported.delete(held.request),
  };
}

function outcomeFor({ call }: Held, answer: Answer | string): Outcome {
  if (typeof answer === "string") return answer === EXPIRED ? "expired" : "stopped";
  if (!call) return "answered";
  return answer.decision === "approve" ? "approved" : "rejected";
}
