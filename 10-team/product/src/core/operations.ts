// An operation is one piece of work that is measured, such as a turn. engine/monitor.ts measures each
// once, and the log, the metrics and any exporter read the result through the two hooks below.

import type { CallBlock, Llm, ModelRequest, Reply, UserMessage } from "../../../src/core/model.ts";
import type { Origin, Role } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { ToolResult } from "../../../src/core/tool.ts";

export type Outcome =
  | "ok"
  | "failed"
  | "stopped"
  /** A rule, a limit or a person did not allow it. */
  | "refused"
  /** It goes on when the owner has answered. */
  | "waiting"
  | "skipped"
  // These four end an approval.
  | "approved"
  | "rejected"
  | "answered"
  | "expired";

/** Who the work is for. */
export interface Who {
  from?: Origin & { role?: Role };
  agent?: string;
  session?: string;
}

/** What the work is. Its messages and results hold users' text: do not log or export them by default. */
export type Subject =
  /** A server stores a message in its inbox. */
  | { type: "message" }
  /** `llm` is the model that was last asked for an answer, which may be a fallback. */
  | { type: "turn"; llm?: Llm; message?: UserMessage | null; reply?: Reply }
  | { type: "model"; request: ModelRequest; reply?: Reply; firstChunkMs?: number }
  /** `tool` is absent if the model has made the name up. */
  | { type: "tool"; call: Omit<CallBlock, "type">; tool?: string; result?: ToolResult }
  /** `request` is absent if the person was asked on the spot, and `tool` if it was a question. */
  | { type: "approval"; tool?: string; request?: string; answeredBy?: string }
  | { type: "job"; job: string; run: string };

export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

export interface Spent extends Record<(typeof TOKEN_KINDS)[number], number> {
  /** Paid calls: to a chat model, or for speech or embeddings. */
  calls: number;
  /** Undefined if any of the calls has no known price. */
  usd?: number;
}

export interface Measures {
  /** In milliseconds since the epoch. */
  startedAt: number;
  ms: number;
  outcome: Outcome;
  /** Why it did not go well, as one of a few fixed words, such as "rate_limit". */
  reason?: string;
  /** The error's own words, which may quote a message. */
  error?: string;
  /** Includes the operations within it, so a turn's includes its subagents'. */
  spent: Spent;
  /** The W3C trace context of the operation that caused it, which may be in another process. */
  cause?: string;
  /** Its own W3C trace context. Only an exporter sets it, in `operationStarted`. */
  traceparent?: string;
}

export type Operation<Type extends Subject["type"] = Subject["type"]> = Who &
  Measures &
  Extract<Subject, { type: Type }>;

declare module "../../../src/core/feature.ts" {
  interface Feature {
    operationStarted?(operation: Operation): void;
    operationEnded?(operation: Operation): void;
  }
}

export function whoIn({ sender, session }: { sender: Who["from"]; session: Session }): Who {
  return { from: sender, agent: session.agent.id, session: session.id };
}

/** The practice model keeps the name of the model that it stands in for, which was not called. */
export function modelNameOf({ provider, model }: Llm): string {
  return provider === "practice" ? "practice" : model;
}

/** Undefined if the operation is not traced, or its trace was not sampled. */
export function traceIdOf({ traceparent }: Operation): string | undefined {
  const [, traceId, , flags] = traceparent?.split("-") ?? [];
  return Number.parseInt(flags ?? "0", 16) & 1 ? traceId : undefined;
}
