// Turns what a channel has received into a message for the model.

import { envelope } from "../../../src/core/envelope.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import type { Inbound, Shared } from "../core/channel.ts";
import { NAME } from "../lib/name.ts";
import { excerpt } from "../lib/text.ts";
import { SPOKEN_NOTE } from "./speech.ts";

const MOST_QUOTED = 8000;

/** The sender's own words go in the last block, which alone counts as typed. */
export function userMessageOf(id: string, inbound: Inbound): UserMessage {
  const { text, quote, shared = [], version, isSpoken } = inbound;
  const unread = unreadNotice(inbound);
  const blocks = [
    ...(quote ? [envelope("quoted-message", shortened(quote))] : []),
    ...shared.map(quoted),
    ...(unread ? [`[${unread}]`] : []),
    text,
  ];
  const content = blocks.map((text) => ({ type: "text", text }) as const);
  return {
    role: "user",
    content,
    ...(isSpoken && { notes: [SPOKEN_NOTE] }),
    ...(version && { versions: { [id]: version } }),
  };
}

export function quoted({ kind, from, text }: Shared): string {
  const body = kind === "reply" ? shortened(text) : text;
  return envelope("quoted-message", body, { kind, ...(from && { from: excerpt(from, 200) }) });
}

function shortened(text: string): string {
  return text.length > MOST_QUOTED
    ? `${text.slice(0, MOST_QUOTED).toWellFormed()}\n[Cut here.]`
    : text;
}

export function unreadNotice({ unread = [] }: Inbound): string | undefined {
  if (unread.length === 0) return undefined;
  return `${NAME} cannot read ${[...new Set(unread)].join(" or ")}. Send it as text or as an image.`;
}

/** True if the message holds nothing that Brine can read. */
export function isUnreadable({ text, shared = [], files = [], unread = [] }: Inbound): boolean {
  const hasContent = text !== "" || files.length > 0 || shared.some((each) => each.text !== "");
  return unread.length > 0 && !hasContent;
}

export function bytesOf({ text, shared = [] }: Inbound): number {
  return shared.reduce((sum, each) => sum + Buffer.byteLength(each.text), Buffer.byteLength(text));
}
