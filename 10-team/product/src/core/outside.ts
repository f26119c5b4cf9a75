// Outside text is untrusted text that the person did not write: a web page, a received file,
// another person's message. It may hold a prompt injection, so a session records when any enters it.
import type { Entry } from "../../../src/core/entries.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { identityOf } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Asker } from "./reach.ts";
import type { Log } from "./session-store.ts";

export interface Outside {
  /** Where it came from, for display, such as "the web". It never quotes the text itself. */
  source: string;
  /** A model wrote this text after reading outside text, so it may have composed addresses in it. */
  relayed?: boolean;
  /** Addresses that a person or a page gave, and that may be fetched even if the text is relayed. */
  links?: string[];
}

/** The tag of a file that was posted in a chat. It has a bare name, where `@file` has a path. */
export const RECEIVED_FILE = /^<file name="[^/\\"]*"/;

/** These tags mark outside text by themselves. */
const TAGS: [RegExp, string][] = [
  [/^(\[[^<]*\]\n)?<untrusted_\w+ /, "a tool's untrusted result"],
  [/^<quoted-message[ >]/, "a quoted or forwarded message"],
  [RECEIVED_FILE, "a received file"],
];

/** A cache of the scan of a log's first `read` entries. Logs are append-only. */
interface Findings {
  read: number;
  ids: Set<string | null>;
  source?: string;
  /** Everyone but the owner who has spoken. */
  guests: Set<string>;
}
const findings = new WeakMap<Log, Findings>();

/** Where a session's outside text came from, if it holds any. Every branch counts. */
export function outsideSource({ session, sender }: Asker): string | undefined {
  const { log } = session;
  const found = findings.get(log) ?? { read: 0, ids: new Set([null]), guests: new Set() };
  findings.set(log, found);
  for (const entry of log.entries.slice(found.read)) {
    found.source ??= sourceIn(entry);
    // A fork keeps the summary of a branch, but not the branch that would show what it held.
    if (entry.type === "branch_summary" && !found.ids.has(entry.fromId)) {
      found.source ??= "a summary of another session";
    }
    found.ids.add(entry.id);
    const speaker =
      entry.type === "message" && entry.message.role === "user" && entry.message.sender;
    if (speaker && speaker.role !== "owner") found.guests.add(identityOf(speaker));
  }
  found.read = log.entries.length;
  const others = found.guests.size - (found.guests.has(identityOf(sender)) ? 1 : 0);
  return found.source ?? (others > 0 ? "another person's messages" : undefined);
}

/** The source of the outside text that this one entry brings in, if it brings any. */
export function sourceIn(entry: Entry): string | undefined {
  if (entry.type === "outside") return entry.source;
  if (entry.type !== "message" || entry.message.role !== "user") return undefined;
  const { outside, content } = entry.message;
  if (outside) return outside.source;
  for (const block of content) {
    const first = block.type === "tool_result" ? block.content[0] : block;
    const tagged = first?.type === "text" && TAGS.find(([tag]) => tag.test(first.text));
    if (tagged) return tagged[1];
  }
  return undefined;
}

/** Call this before the text itself is stored, so that a crash cannot keep one without the other. */
export async function recordOutside(session: Session, outside: Outside, call?: string) {
  await session.add({ type: "outside", ...outside, call });
}

/** The message, marked as holding this outside text as well as any that it held. */
export function withOutside(message: UserMessage, added: Outside | undefined): UserMessage {
  if (!added) return message;
  const old = message.outside;
  if (!old) return { ...message, outside: added };
  const links = [...(old.links ?? []), ...(added.links ?? [])];
  return { ...message, outside: { ...old, relayed: old.relayed || added.relayed, links } };
}
