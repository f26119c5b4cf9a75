// Decides whose turns a search may return. It goes by the sender, and never by the model's input.
// Each turn is judged by itself, since several people and chats can share one session.

import { identityOf, type Place, type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import type { People } from "../../base/roles/people.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import type { Speaker } from "./passages.ts";

/** Those of `speakers` whose turns `reader` may find. */
export function readableBy<Known extends Speaker>(
  reader: Sender,
  speakers: Known[],
  people: Pick<People, "roleOf">,
): Known[] {
  const answeredIn = reader.schedule?.to ?? reader;
  // Everyone in a group reads the answer, so it may hold only what that group has seen.
  if (reader.group) return speakers.filter((each) => each.group && isIn(each, answeredIn));

  const own = speakers.filter((each) => isSamePerson(each, reader, people));
  const { to } = reader.schedule ?? {};
  const isPrivate =
    !to || to.platform === TERMINAL.platform || own.some((each) => !each.group && isIn(each, to));
  if (isPrivate) return own;
  throw new Error("This job reports to a chat that is not its maker's own, so it may not search.");
}

function isSamePerson(speaker: Speaker, reader: Sender, people: Pick<People, "roleOf">): boolean {
  if (identityOf(speaker) === identityOf(reader)) {
    // With `server --as`, the terminal stands for someone other than the owner.
    return !isOwnerOnly(reader.platform) || reader.role === "owner" || speaker.role === reader.role;
  }
  // The owner's other accounts. One that was not theirs then, or is not now, may be another's.
  const wasOwner = reader.role === "owner" && speaker.role === "owner";
  return wasOwner && (isOwnerOnly(speaker.platform) || people.roleOf(speaker) === "owner");
}

function isIn({ platform, chat, thread }: Speaker, place: Place): boolean {
  return platform === place.platform && chat === place.chat && thread === place.thread;
}
