// Writes the hits out for the model.
import { envelope } from "../../../../src/core/envelope.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { excerpt, localTime } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { Hit, Shown } from "./find.ts";

const NOTHING = "Nothing in the past chats matches. Only words are matched, so try others.";

/** With no `zone`, times are in this machine's. */
export function describeHits(hits: Hit[], zone: string | undefined): string {
  if (hits.length === 0) return NOTHING;
  return hits.map((hit) => describeHit(hit, zone)).join("\n\n");
}

function describeHit({ session, speaker, isAbandoned, passages }: Hit, zone: string | undefined) {
  const messages = Map.groupBy(passages, ({ entry }) => entry);
  const lines = [...messages.values()].map((parts) => lineOf(parts, zone));
  return envelope("past-chat", lines.join("\n"), {
    session,
    in: `${speaker.group ? "a group" : "a direct chat"} on ${speaker.platform}`,
    zone: zoneLabel(Date.parse(passages[0]?.time ?? "") || 0, zone),
    ...(isAbandoned && { branch: "abandoned" }),
  });
}

/** One message. Its later lines are indented, so that none can pass for another speaker's. */
function lineOf(parts: Shown[], zone: string | undefined): string {
  const [first] = parts;
  if (!first) return "";
  const pieces = parts.map(({ place, text, hasEarlier }, index) => {
    const followsGap = hasEarlier && parts[index - 1]?.place !== place - 1;
    return followsGap ? `…${text}` : text;
  });
  const text = pieces.join("") + (parts.at(-1)?.hasLater ? "…" : "");
  const who = first.name === null ? "assistant" : userNamed(first.name);
  return `${localTime(first.time, zone)} ${who}: ${text.replaceAll("\n", "\n  ")}`;
}

/** The terminal's name for its user is "you", which the model would take for itself. */
function userNamed(name: string): string {
  return name === TERMINAL.name ? "user" : `user (${excerpt(name, 64)})`;
}
