// A request as the console shows it: its real state, and the ways in which it can be answered.
import { isMap } from "../../lib/json.ts";
import { ACK, ANSWER, APPROVAL, type Request } from "./collection/index.ts";
import type { Ending } from "./endings.ts";
import { formFields, labelFor } from "./form-fields.ts";
import { isFromGate } from "./held.ts";
import { ONLY_ONCE } from "./outcome.ts";
import type { Card, CardState, Question } from "./shapes.ts";
import { choicesOf, scopesOf } from "./wording.ts";

const DECISIONS = new Map<unknown, CardState>([
  ["approve", "approved"],
  ["reject", "rejected"],
  ["revise", "revised"],
]);

/** What the server knows of one of the agent's own requests, beyond its file. */
export interface Known {
  ending?: Ending;
  /** Its call still waits in the store. */
  holdsCall?: boolean;
}

export function cardOf(request: Request, known: Known, now: Date): Card {
  const { id, title, message, body, source, priority, tags, created_at, due_at, links } = request;
  const standing = standingOf(request, known, now);
  const canAnswer = standing.state === "pending" && !request.problems;
  const { session } = request.metadata;
  return {
    ...{ id, title, message, body, source, priority, tags, created_at, due_at, links },
    ...standing,
    context: pairsIn(request.context ?? {}),
    attachments: request.attachments.map(({ filename, size_bytes }) => ({ filename, size_bytes })),
    problems: request.problems ?? [],
    session: isFromGate(request) && typeof session === "string" ? session : undefined,
    asks: canAnswer ? questionIn(request) : undefined,
    answer: answerIn(request),
  };
}

type Standing = Pick<Card, "state" | "remark" | "call">;

/** What the server did comes first, since the files can be changed afterwards. */
export function standingOf(request: Request, { ending, holdsCall }: Known, now: Date): Standing {
  const { state, response, response_type } = request;
  if (ending?.state === "withdrawn") return { state: "withdrawn", remark: ending.reason };
  if (ending && ending.state !== "expired") {
    const remark = ending.onlyOnce ? ONLY_ONCE : scopeChosenIn(request);
    return { state: "approved", call: ending.state, remark };
  }
  if (ending || hasExpired(request, now)) {
    return { state: "expired", remark: response && "The answer came too late." };
  }
  if (state !== "answered") return { state };
  if (response_type === ACK) return { state: "read" };
  const decided = response_type === APPROVAL && DECISIONS.get(response?.payload.decision);
  if (decided !== "approved") return { state: decided || "answered" };
  return { state: decided, remark: scopeChosenIn(request), call: holdsCall ? "queued" : undefined };
}

/** Also true before the server has acted on it, and for a request older than its record of endings. */
function hasExpired(request: Request, now: Date): boolean {
  const { state, due_at = "", updated_at } = request;
  if (!isFromGate(request) || state === "conflict") return false;
  return (state === "pending" ? now.getTime() : Date.parse(updated_at)) > Date.parse(due_at);
}

function scopeChosenIn(request: Request): string | undefined {
  const chosen = String(request.response?.payload.scope).toLowerCase();
  const label = new Map(Object.entries(scopesOf(request))).get(chosen);
  return label && `With “${label}”.`;
}

function questionIn(request: Request): Question {
  const { response_type, response_type_definition: type } = request;
  if (response_type === ACK) return { kind: "acknowledgement" };
  if (response_type === ANSWER) return { kind: "words", choices: choicesOf(request) };
  if (response_type !== APPROVAL) {
    return { kind: "form", description: type?.description, fields: type ? formFields(type) : [] };
  }
  const offered = Object.entries(scopesOf(request));
  return { kind: "decision", scopes: offered.map(([scope, label]) => [scope, String(label)]) };
}

function answerIn({ response, response_type }: Request): Card["answer"] {
  if (!response) return undefined;
  const { decision, scope, ...others } = response.payload;
  const values = pairsIn(response_type === APPROVAL ? others : response.payload);
  return { by: response.responder, time: response.created_at, values };
}

function pairsIn(fields: Record<string, unknown>): [string, string][] {
  return Object.entries(fields).map(([name, value]) => [labelFor(name), inWords(value)]);
}

function inWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(inWords).join(value.some(isMap) ? "\n" : ", ");
  if (!isMap(value)) return String(value ?? "");
  return pairsIn(value)
    .map((pair) => pair.join(": "))
    .join("; ");
}
