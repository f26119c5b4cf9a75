// Chooses where a conversation is divided: a head to summarise, and a tail that stays as it is.
import { type Item, isSummary } from "../../core/context.ts";
import type { Message } from "../../core/model.ts";
import { estimate } from "./size.ts";

const FEWEST_KEPT = 4;

export interface Cut {
  head: Item[];
  firstKept: Item;
  /** The user's latest request, if it is in the head. It stays, word for word. */
  pinned?: Item;
}

/** The tail aims at `wanted` tokens, and may grow to `room` so as to hold four messages. */
export function chooseCut(context: Item[], wanted: number, room: number): Cut | undefined {
  let tokens = 0;
  const places: { at: number; tokens: number }[] = [];
  for (const [at, { message }] of [...context.entries()].toReversed()) {
    tokens += estimate(message);
    if (at > 0 && startsRound(message)) places.push({ at, tokens });
  }

  const kept = (at: number) => context.length - at;
  const olderHalf = places.findLast(({ at, tokens }) => at >= kept(at) && tokens <= wanted);
  const four = places.find(({ at }) => at > 1 && kept(at) >= FEWEST_KEPT);
  let place = olderHalf ?? places[0];
  if (place && four && kept(place.at) < FEWEST_KEPT && four.tokens <= room) place = four;

  const firstKept = place && context[place.at];
  return firstKept && cutBefore(context, firstKept.id);
}

export function cutBefore(context: Item[], entryId: string): Cut {
  const at = context.findIndex(({ id }) => id === entryId);
  const firstKept = context[at];
  if (!firstKept || at === 0 || !startsRound(firstKept.message)) {
    throw new Error(`What is kept cannot start at ${entryId}. Choose a later request or reply.`);
  }
  const head = context.slice(0, at);
  const request = context.findLast(({ message }) => isRequest(message));
  return { head, firstKept, pinned: head.find((item) => item === request) };
}

/** A tail that began with a tool's result would have lost the call that it answers. */
function startsRound(message: Message): boolean {
  if (message.role === "user") return isRequest(message) && !message.settled;
  return message.stopReason !== "rejected" && message.stopReason !== "refusal";
}

function isRequest({ role, content: [first] }: Message): boolean {
  return (
    role === "user" && first !== undefined && first.type !== "tool_result" && !isSummary(first)
  );
}
