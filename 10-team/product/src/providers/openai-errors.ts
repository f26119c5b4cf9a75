// Reads the errors of OpenAI's SDK, and says what happened, where, and what to do next.
import { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import type { Llm, ModelRequest } from "../../../src/core/model.ts";
import { type Reason, withFault } from "../core/faults.ts";
import { handbackFor } from "../core/handback.ts";
import { RejectedError } from "../core/message-text.ts";
import { ThinkingRefusedError } from "../core/thinking.ts";
import { rootCause } from "../lib/errors.ts";
import { isMap, parseJson } from "../lib/json.ts";
import { classify, type Failure } from "./classify.ts";
import { adviceFor, whatFailed } from "./connection.ts";
import { type Dialect, isOpenaiItself } from "./openai-dialect.ts";

/** The content was refused. Whatever the status, any request with the same content would be too. */
const CONTENT_REFUSED =
  /support\w* image|image.{0,30} not supported|(input|prompt) was flagged|content exists risk|output of tool function/i;
const ABOUT_CONTENT = /\b(messages|input)[.[]\d|\bimage/i;
const HANDBACK_REFUSED =
  /encrypted.content|reasoning_|\breasoning\b|\bitem\b|signature|`(redacted_)?thinking`|extra_content/i;
/** How Gemini, Kimi and Ollama word an overflow. They give it no code. */
const TOO_LONG = /input token count.*exceeds|exceeded model token limit|input length exceeds/i;

const ONLY_CHAT = "If this server has only chat completions, end its address in /chat/completions.";

/** The HTTP status to assume for an error that arrives in mid-stream. */
const STATUS_BY_CODE: [RegExp, number][] = [
  [/^(server_error|server_is_overloaded|insufficient_system_resource)$/, 500],
  [/^(rate_limit_exceeded|slow_down)$/, 429],
  [/^invalid_|image|policy|_mismatch$/, 400],
];

/** An error that a server sent under HTTP 200, in a place where the SDK does not look. */
export class ServerError extends Error {
  readonly error: unknown;
  constructor(error: unknown) {
    super("the answer was not a stream of a reply's parts");
    this.error = error;
  }
}

export class StalledError extends Error {}

export function explain(error: unknown, request: ModelRequest, dialect: Dialect): Error {
  const { llm } = request;
  const failure = failureIn(error);
  const { status, message: said } = failure;
  const contentRefused = CONTENT_REFUSED.test(said) || /policy/.test(failure.codes.join());
  const fault = classify({ ...failure, status: contentRefused ? 400 : statusMeant(failure) });
  // Gemini says how long to wait only in its message.
  const seconds = /retry in (\d+(?:\.\d+)?)s/i.exec(said)?.[1];
  if (seconds) fault.retryAfterMs ??= Math.ceil(Number(seconds) * 1000);
  const what = whatFailed(llm, failure, !(error instanceof APIConnectionError));
  // A server that lacks the Responses API does not always say so with a 404.
  const mayLackApi = dialect.api === "responses" && !isOpenaiItself(llm);
  const isUnexplained = (fault.reason === "request" && !contentRefused) || status === 500;
  const hint = mayLackApi && isUnexplained ? ` ${ONLY_CHAT}` : "";
  const message = `${what} ${nextStep(fault.reason, said, llm)}${hint}`;

  const isInvalid = fault.reason === "request" || fault.reason === "not_found";
  const handedBack = request.messages.some((each) => handbackFor(each, llm));
  if (isInvalid && handedBack && HANDBACK_REFUSED.test(said)) {
    return withFault(new ThinkingRefusedError(message), fault);
  }
  // A 400 can also be about a setting, and then the message is not at fault.
  const aboutContent = fault.reason === "request" && ABOUT_CONTENT.test(said);
  const rejected = fault.reason === "overflow" || contentRefused || aboutContent;
  return withFault(rejected ? new RejectedError(message) : new Error(message), fault);
}

export function failureIn(error: unknown): Failure {
  const answer = error instanceof APIError ? error : undefined;
  const body = fieldsOf(error instanceof ServerError ? error.error : answer?.error);
  // OpenRouter wraps the error of the provider behind it, as text.
  const { raw } = fieldsOf(body.metadata);
  const parsed = typeof raw === "string" ? parseJson(raw) : raw;
  const inner = fieldsOf(fieldsOf(parsed).error ?? raw);
  const words = [body.message ?? body.detail, inner.message].filter(Boolean);
  const said = words.map((part) => (typeof part === "string" ? part : JSON.stringify(part)));
  const text = said.join(": ") || rootCause(error).replace(/^\d{3} /, "");
  // OpenAI may name the field at fault only in `param`.
  const { param } = body;
  const message = typeof param === "string" && !text.includes(param) ? `${param}: ${text}` : text;
  const overflow = TOO_LONG.test(message) ? ["context_length_exceeded"] : [];
  return {
    status: answer?.status ?? lateStatus(String(body.code)),
    codes: [body.type, body.code, inner.type, inner.code, ...overflow],
    message,
    headers: answer?.headers,
    timedOut: error instanceof StalledError || error instanceof APIConnectionTimeoutError,
  };
}

/** An error may be an object, only its message, or as Gemini sends it, `[{error}]`. */
function fieldsOf(error: unknown): Record<string, unknown> {
  if (Array.isArray(error)) return fieldsOf(Object(error[0]).error ?? error[0]);
  return isMap(error) ? error : { message: error };
}

function lateStatus(code: string): number | undefined {
  if (/^[45]\d\d$/.test(code)) return Number(code);
  return STATUS_BY_CODE.find(([pattern]) => pattern.test(code))?.[1];
}

function statusMeant(failure: Failure): number | undefined {
  const { status, message } = failure;
  // A router may pass on as a 502 what the provider behind it refused as a 400.
  if (status === 502 && classify({ ...failure, status: 400 }).reason === "overflow") return 400;
  // Gemini refuses a key with a 400.
  if (status === 400 && /valid API key|API key (not valid|expired)/i.test(message)) return 401;
  return status;
}

function nextStep(reason: Reason, said: string, llm: Llm): string {
  const needsResponses = /v1\/responses/.test(said) && /tools|only supported/i.test(said);
  return needsResponses
    ? 'This model needs the Responses API: use the provider "openai", at an address that has it.'
    : adviceFor(reason, llm);
}
