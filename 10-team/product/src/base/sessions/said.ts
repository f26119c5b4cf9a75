// Separates what a person typed from what was attached to it, or sent in its place by Brine.

import { basename } from "node:path";
import type { Message, UserMessage } from "../../../../src/core/model.ts";
import { identityOf } from "../../../../src/core/sender.ts";
import { isFromExtension } from "../../core/message-text.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import type { Note, Said } from "./shapes.ts";

const ENVELOPE = /^<([\w-]+)((?: \w+="[^"\n]*")*)>\n(.*)\n<\/\1>$/s;

/** The reverse of `envelope`. Any other text is returned as it is, with no tag. */
function unwrapped(whole: string) {
  const [, tag, pairs = "", text = whole] = ENVELOPE.exec(whole) ?? [];
  const decoded = (value: string) =>
    value.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const attributes: Partial<Record<string, string>> = Object.fromEntries(
    [...pairs.matchAll(/ (\w+)="([^"]*)"/g)].map(([, name, value = ""]) => [name, decoded(value)]),
  );
  return { tag, attributes, text };
}

function titled(whole: string, untagged: string): { title: string; text: string } {
  const {
    tag,
    attributes: { name, from },
    text,
  } = unwrapped(whole);
  if (!tag) return { title: untagged, text };
  if (tag === "file" && name) return { title: basename(name), text };
  const kind = tag.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
  return { title: [kind, name, from && `from ${from}`].filter(Boolean).join(" "), text };
}

/** Mail, or an answer from the owner. It has no text of its own, and its first note says what it is. */
export function isWaking(message: Message): boolean {
  if (message.role !== "user" || message.content.some(({ type }) => type !== "image")) return false;
  return (
    message.content.length === 0 || "request" in unwrapped(message.notes?.[0] ?? "").attributes
  );
}

/** Notes that went along with a message, such as the time and what was recalled, are left out. */
export function saidIn(message: UserMessage): Said | Note {
  const { content, command, notes = [] } = message;
  if (isWaking(message)) return { kind: "note", ...titled(notes[0] ?? "", `From ${NAME}`) };

  const last = content.at(-1);
  const isTyped = !command && last?.type === "text" && unwrapped(last.text).tag !== "file";
  const blocks = isTyped ? content.slice(0, -1) : content;
  const attached = blocks.flatMap((block, index) => {
    const untagged = command && block === last ? "Sent as" : "Attached text";
    if (block.type === "text") return titled(block.text, untagged);
    const before = blocks[index - 1];
    const isNamed = before?.type === "text" && before.text.includes("\nThe image follows.\n");
    return isNamed ? [] : { title: "Image", text: "An image is not shown here." };
  });
  const text = isTyped ? last.text : (command ?? "");
  return { kind: "said", text, from: writerOf(message), attached };
}

/** How the message starts, for a list of sessions. */
export function titleOf(message: UserMessage): string {
  const part = saidIn(message);
  const files = part.kind === "said" ? part.attached.map(({ title }) => title) : [];
  return excerpt(part.text || files.join(", "), 80);
}

function writerOf(message: UserMessage): string | undefined {
  const { sender } = message;
  if (isFromExtension(message)) return "An extension";
  if (sender?.delegate) return "The lead agent";
  if (sender?.schedule) return `The job ${sender.schedule.job}`;
  if (!sender || (sender.role === "owner" && !sender.group)) return undefined;
  return `${excerpt(sender.name, 64)} (${identityOf(sender)})`;
}
