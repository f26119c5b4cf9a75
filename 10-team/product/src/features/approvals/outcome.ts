// How a request ended, in words for the agent and for the owner.
import type { Offer, Scope } from "../../core/consent.ts";
import { excerpt } from "../../lib/text.ts";
import type { Request } from "./collection/index.ts";

export const EXPIRED = "The request expired with no answer.";
export const CANCELLED = "The request was cancelled.";
export const ONLY_ONCE = "Approved only once, since more could not be saved. The log says why.";

const DECISIONS = new Map([
  ["approve", "Approved."],
  ["reject", "Rejected."],
  ["revise", "Sent back."],
]);

/** The response's payload if it came in time, or else a sentence that says why there is none. */
export function answerIn(request: Request | undefined, expires = Number.POSITIVE_INFINITY) {
  if (!request) return "The request was deleted.";
  if (request.state === "cancelled") return CANCELLED;
  if (request.state === "conflict") return "The request got several answers, so none counts.";
  const { response } = request;
  const isLate = !response || Date.parse(response.created_at) > expires;
  return isLate ? EXPIRED : response.payload;
}

export type Answer = ReturnType<typeof answerIn>;

/** One line, to take the place of the request's buttons. */
export function outcomeOf(answer: Answer): string {
  if (typeof answer === "string") return answer;
  if (typeof answer.answer === "string") return `Answered: ${excerpt(answer.answer, 60)}`;
  return DECISIONS.get(String(answer.decision)) ?? "Answered.";
}

/** How long an approval lasts. Undefined means only this call, as does a scope that was not offered. */
export function scopeIn({ scope }: Record<string, unknown>, offer: Offer): Scope | undefined {
  const written = String(scope).toLowerCase();
  if (written === "chat") return "chat";
  return written === "always" && offer.rules.length > 0 ? "always" : undefined;
}
