// Classifies a failed call by its status and error codes, or by its message if those do not tell.
import type { Fault, Reason } from "../core/faults.ts";

export interface Failure {
  /** Absent if the call got no answer, or failed after its reply had begun. */
  status?: number;
  /** The error's type and code, as the server gave them. */
  codes: unknown[];
  message: string;
  headers?: Headers;
  timedOut?: boolean;
}

const BY_CODE: [Reason, RegExp][] = [
  ["overflow", /^(context_length_exceeded|exceed_context_size_error|request_too_large|1261)$/],
  [
    "billing",
    /^(billing_error|insufficient_quota|\w+_spend_limit_reached|organization_on_hold|1113)$/,
  ],
  ["rate_limit", /^(rate_limit_error|ramp_limit_exceeded)$/],
  ["overloaded", /^overloaded_error$/],
];

const BY_STATUS: Record<number, Reason> = {
  401: "auth",
  402: "billing",
  403: "auth",
  404: "not_found",
  408: "timeout",
  409: "overloaded",
  413: "overflow",
  429: "rate_limit",
  504: "timeout",
};

const TOO_LONG =
  /prompt (is )?too long|exceeds? (the )?(available )?(context|max length)|maximum context length|more than max tokens/i;
const NO_MONEY = /credit balance|(spend|usage) limit/i;

export function classify(failure: Failure): Fault {
  return { reason: reasonFor(failure), retryAfterMs: waitAskedFor(failure.headers) };
}

/** Whether Anthropic needs a workspace id for this key, or has refused the id that was sent. */
export function isAboutWorkspace(status: number | undefined, message: string): boolean {
  if (status === 404) return /^workspace\b/i.test(message);
  return (status === 400 || status === 403) && /anthropic-workspace-id/i.test(message);
}

function reasonFor({ status, codes, message, timedOut }: Failure): Reason {
  const mayExplain = status === undefined || status === 400;
  if (mayExplain && TOO_LONG.test(message)) return "overflow";
  if ((mayExplain || status === 429) && NO_MONEY.test(message)) return "billing";
  if (isAboutWorkspace(status, message)) return "auth";
  const coded = BY_CODE.find(([, pattern]) => codes.some((code) => pattern.test(String(code))));
  if (coded) return coded[0];
  if (status === undefined) return timedOut ? "timeout" : "connection";
  return BY_STATUS[status] ?? (status >= 500 ? "overloaded" : "request");
}

function waitAskedFor(headers?: Headers): number | undefined {
  const seconds = headers?.get("retry-after") || "";
  const waits = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number(seconds || Number.NaN) * 1000,
    // A date is measured against the server's own clock.
    Date.parse(seconds) - Date.parse(headers?.get("date") ?? ""),
  ];
  return waits.find((wait) => wait >= 0);
}
