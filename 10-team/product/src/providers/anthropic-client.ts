// How to reach a Messages API server, and what to tell the user when that goes wrong.
import type { ClientOptions } from "@anthropic-ai/sdk";
import type { Llm } from "../../../src/core/model.ts";
import { ANTHROPIC_API } from "../core/anthropic-workspace.ts";
import { withFault } from "../core/faults.ts";
import { RejectedError } from "../core/message-text.ts";
import { ThinkingRefusedError } from "../core/thinking.ts";
import { rootCause } from "../lib/errors.ts";
import type * as Sdk from "./anthropic-sdk.ts";
import { classify, isAboutWorkspace } from "./classify.ts";
import {
  adviceFor,
  apiKeyOf,
  baseUrl,
  checkHeader,
  keySettings,
  whatFailed,
} from "./connection.ts";

const WORKSPACE_SETTINGS =
  "ANTHROPIC_WORKSPACE_ID (in the environment or .env), llm.workspace_id, or a spare key's workspace_id";
/** Credentials that look like API keys, and cannot call a model. */
const NOT_API_KEYS = [
  ["sk-ant-admin", "an Admin API key"],
  ["sk-ant-oat", "a subscription's login token"],
] as const;

export function clientOptions(llm: Llm): ClientOptions {
  const apiKey = apiKeyOf(llm);
  checkHeader(llm.workspace_id, "The workspace id", WORKSPACE_SETTINGS);
  const url = baseUrl(llm);
  return {
    apiKey,
    authToken: null,
    // The SDK adds /v1 itself, though many servers give their address with it.
    baseURL: url.href.replace(/(\/v1(\/messages)?)?\/?$/, ""),
    defaultHeaders: {
      // Other servers were written against this version of the API.
      ...(url.origin !== ANTHROPIC_API && { "anthropic-version": "2023-06-01" }),
      ...(llm.workspace_id && { "anthropic-workspace-id": llm.workspace_id }),
    },
    // base/resilience retries. The SDK would do so silently, and wait as long as a server asks.
    maxRetries: 0,
    // Even with no tracer registered, the SDK would prepare a span for every call.
    openTelemetry: false,
  };
}

/** Turns an SDK error into one that says what happened, where, and what to do next. */
export function explain(error: unknown, llm: Llm, sdk: typeof Sdk): Error {
  const answer = error instanceof sdk.APIError ? error : undefined;
  const status = answer?.status;
  const fault = classify({
    status,
    headers: answer?.headers,
    timedOut: error instanceof sdk.APIConnectionTimeoutError,
    codes: [answer?.type, answer?.errorCode],
    message: answer?.apiMessage ?? "",
  });
  const said = answer?.apiMessage || rootCause(error);
  const isTooLong = status === 400 && /too long|context (size|length|window)/i.test(said);
  const what = whatFailed(
    llm,
    { status, message: said },
    !(error instanceof sdk.APIConnectionError),
  );
  const advice =
    keyAdvice(status, said, llm) ?? adviceFor(isTooLong ? "overflow" : fault.reason, llm);
  const message = `${what} ${advice}`;

  if (status === 400 && /`(redacted_)?thinking`/.test(said)) {
    return withFault(new ThinkingRefusedError(message), fault);
  }
  // A 400 can also be about a setting or the bill, and then the user's message is not at fault.
  const aboutContent = status === 400 && /\bmessages\.\d|\bimage/i.test(said);
  const rejected = status === 413 || isTooLong || aboutContent;
  return withFault(rejected ? new RejectedError(message) : new Error(message), fault);
}

function keyAdvice(status: number | undefined, said: string, llm: Llm): string | undefined {
  if (isAboutWorkspace(status, said)) return workspaceAdvice(llm);
  if (status !== 401) return undefined;
  const kind = NOT_API_KEYS.find(([start]) => llm.api_key?.startsWith(start))?.[1];
  const why = kind ? `: it is ${kind}, and not a key for calling models` : "";
  return `The key was refused${why}. Check ${keySettings(llm)}.`;
}

function workspaceAdvice(llm: Llm): string {
  const where =
    "The Claude Console lists the ids, which start with wrkspc_, in Settings > Workspaces.";
  if (llm.workspace_id) return `Check ${WORKSPACE_SETTINGS}. ${where}`;
  const isGateway = baseUrl(llm).origin !== ANTHROPIC_API;
  const gateway = isGateway ? " A gateway is sent the id only if ANTHROPIC_BASE_URL names it." : "";
  return `This key is not scoped to a workspace. Set ${WORKSPACE_SETTINGS}. ${where}${gateway}`;
}
