// The log's line for an operation: who, how long, the cost and the outcome, and never a message's text.

import { identityOf } from "../../../../src/core/sender.ts";
import { modelNameOf, type Operation, traceIdOf } from "../../core/operations.ts";
import { kindOf } from "../../core/origins.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import { redact } from "../../lib/secrets.ts";
import { printable } from "../../lib/text.ts";

const LONGEST_VALUE = 200;

type Line = Record<string, string | number | null | undefined>;

export type Logged = Operation<"turn" | "tool" | "approval" | "job">;

/** A model call is counted in its turn's line. */
export function isLogged(operation: Operation): operation is Logged {
  return operation.type !== "message" && operation.type !== "model";
}

export function lineFor(operation: Logged, secrets: string[]): Line {
  const { type, from, agent, session, outcome, reason, spent, startedAt, ms } = operation;
  const line: Line = {
    time: new Date(startedAt + ms).toISOString(),
    level: outcome === "failed" ? "warn" : "info",
    event: type,
    outcome,
    reason,
    who: from && identityOf(from),
    role: from?.role,
    kind: from && kindOf(from),
    teammate: from?.delegate?.member?.name,
    job: from?.schedule?.job,
    run: from?.schedule?.run,
    agent,
    session,
    ...detailsOf(operation),
    ms: Math.round(ms),
    usd: spent.usd === undefined ? null : Number(spent.usd.toFixed(6)),
    trace_id: traceIdOf(operation),
  };
  for (const name in line) {
    const value = line[name];
    if (typeof value === "string") line[name] = redact(value, secrets).slice(0, LONGEST_VALUE);
  }
  return line;
}

function detailsOf(operation: Logged): Line {
  switch (operation.type) {
    case "turn": {
      const { calls, input, output, cacheRead, cacheWrite } = operation.spent;
      const tokens = { input_tokens: input + cacheRead + cacheWrite, output_tokens: output };
      return { model: operation.llm && modelNameOf(operation.llm), calls, ...tokens };
    }
    case "tool":
      // A name that the model has made up may hold anything that it has read.
      return { tool: operation.tool ?? "unknown", call: operation.call.id };
    case "approval":
      return { tool: operation.tool, request: operation.request, by: operation.answeredBy };
    case "job":
      return { job: operation.job, run: operation.run };
  }
}

/** Control characters are escaped, so a value cannot forge a second line. */
export const asJson = (line: Line): string => jsonForTerminal(line);

/** A short form, for a person who watches the server: `tool bash ok, ws:me, 12 ms`. */
export function inWords({ event, tool, job, outcome, reason, who, ms, usd }: Line): string {
  const what = [event, tool ?? job, outcome, reason && `(${reason})`].filter(Boolean).join(" ");
  const parts = [what, who, `${ms} ms`, usd && `$${Number(usd).toFixed(4)}`];
  return printable(parts.filter(Boolean).join(", ")).replaceAll("\n", " ");
}
