// A request as a person reads it in a chat, and the ways that they can answer it.

import type { Button } from "../../core/channel.ts";
import type { Offer, Scope } from "../../core/consent.ts";
import { API_PLATFORM, CONSOLE_CHAT } from "../../core/origins.ts";
import type { Question } from "../../core/outbox.ts";
import { isMap } from "../../lib/json.ts";
import { COMMAND } from "../../lib/name.ts";
import { excerpt, fenced, revealed } from "../../lib/text.ts";
import { ACK, ANSWER, APPROVAL, type Request } from "./collection/index.ts";
import { isFromGate, shortId } from "./held.ts";

const MOST_SHOWN = 3000;

export function choicesOf({ metadata: { choices } }: Request): string[] {
  return Array.isArray(choices) ? choices.map(String) : [];
}

/** The button label of each lasting approval on offer. These are stored in the request's metadata. */
type Scopes = Partial<Record<Scope, string>>;

export function scopesFor({ grant, rules, job }: Offer): Scopes {
  const chat = `Allow ${excerpt(grant.tool, 40)} in this ${job ? "run" : "chat"}`;
  const always = job ? "Always, for this job" : "Always allow";
  return rules.length > 0 ? { chat, always } : { chat };
}

export function scopesOf(request: Request): Scopes {
  return isFromGate(request) && isMap(request.metadata.scopes) ? request.metadata.scopes : {};
}

/** The lines after the call in a request's body: why consent is needed, and what "always" would save. */
export function linesFor({ reason, rules, job }: Offer): string[] {
  const whose = job ? `, for the job ${job.id} alone` : "";
  const saved = rules.length > 0 && `"Always" saves${whose}: ${rules.join(" and ")}`;
  return [reason, saved].flatMap((line) => line || []);
}

export function inFull({ title, message, body }: Request): string {
  const lines = [title, body.startsWith(message) ? "" : message, body];
  return revealed(lines.filter(Boolean).join("\n"));
}

export function howToAnswer(request: Request): string {
  const id = shortId(request.id);
  switch (request.response_type) {
    case APPROVAL: {
      const { chat, always } = scopesOf(request);
      const yes = chat ? [`${id} (once)`, `${id} chat (${chat})`, always && `${id} always`] : [id];
      const ways = yes.flatMap((each) => (each ? `/approve ${each}` : []));
      return `${ways.join(", ")}, /reject ${id}, or /revise ${id} and what to change`;
    }
    case ANSWER:
      return `/answer ${id} and ${choicesOf(request).length > 0 ? "a number, or " : ""}your words`;
    case ACK:
      return `/answer ${id} marks it as read`;
    default:
      return `Answer it with: ${COMMAND} approvals respond ${request.id}`;
  }
}

export function isShownWhole(request: Request): boolean {
  return inFull(request).length <= MOST_SHOWN;
}

/**
 * The chat message for a request. The text is in a code block, so that no part of a command is
 * hidden as formatting. The last line says how to answer, and is later replaced by the outcome.
 */
export function noticeOf(request: Request): { text: string; buttons: Button[] } {
  const whole = inFull(request);
  if (isShownWhole(request)) {
    return { text: `${fenced(whole)}\n${howToAnswer(request)}`, buttons: buttonsFor(request) };
  }
  // No buttons: nobody should approve with one tap what they have not seen.
  const more = `That is only the start. Read it all first: /approvals ${shortId(request.id)}`;
  return { text: `${fenced(whole.slice(0, MOST_SHOWN).toWellFormed())}\n${more}`, buttons: [] };
}

/** For a client that draws a card. It shows the whole request, so it gets buttons however long that is. */
export function questionOf(request: Request): Question {
  const { id, title, message, body, response_type } = request;
  const comment = response_type === APPROVAL ? "comment" : undefined;
  const answer = { label: "Answer", line: `/answer ${id}` };
  const revise = { label: "Ask for a change", line: `/revise ${id}` };
  return {
    request: id,
    title: revealed(title),
    about: body.startsWith(message) ? "" : revealed(message),
    body: revealed(body),
    buttons: buttonsFor(request),
    href: `#/approvals/${encodeURIComponent(id)}`,
    words: response_type === ANSWER ? "answer" : comment,
    withWords: response_type === ANSWER ? [answer] : comment && [revise],
  };
}

/** An outcome, with the owner's own words and where they answered. */
export function withResponse(outcome: string, { response }: Request): string {
  const { comment, answer } = response?.payload ?? {};
  const responder = response?.responder ?? "";
  const isFromApi = responder === CONSOLE_CHAT.chat || responder.startsWith(`${API_PLATFORM}:`);
  const lines = [
    typeof answer === "string" ? `Answered: ${answer}` : outcome,
    typeof comment === "string" && `“${comment}”`,
    responder && !isFromApi && `(by ${responder})`,
  ];
  return lines.filter(Boolean).join(" ");
}

function buttonsFor(request: Request): Button[] {
  const { id, response_type } = request;
  if (response_type === ACK) return [{ label: "OK", line: `/answer ${id}` }];
  if (response_type !== APPROVAL) {
    return choicesOf(request).map((label, at) => ({ label, line: `/answer ${id} ${at + 1}` }));
  }
  const lasting = Object.entries(scopesOf(request));
  return [
    { label: "Approve", line: `/approve ${id}` },
    { label: "Reject", line: `/reject ${id}` },
    ...lasting.map(([scope, label]) => ({ label, line: `/approve ${id} ${scope}` })),
  ];
}
