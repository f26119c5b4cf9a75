// Describes where a message came from: its kind of sender, its source string, and keys for storage.
import { identityOf, type Origin, TERMINAL } from "../../../src/core/sender.ts";

/** The platform of whoever calls the API, by HTTP or WebSocket. */
export const API_PLATFORM = "ws";
/** The chat that the console shows. */
export const CONSOLE_CHAT = { platform: API_PLATFORM, chat: "console" };
/** Starts the id of a message whose client draws the conversation's record. */
export const RECORD_CLIENT = "record.";

/** Such a client sees what a command has done. Any other client of the API waits for a reply. */
export function drawsRecord(messageId: string | undefined): boolean {
  return messageId?.startsWith(`${API_PLATFORM}:${RECORD_CLIENT}`) ?? false;
}

/** True for the terminal and the API. Whoever can use either of them is the owner. */
export function isOwnerOnly(platform: string): boolean {
  return platform === TERMINAL.platform || platform === API_PLATFORM;
}

/** Who started a turn: a person, the clock, or another agent. A job's subagent is a "subagent". */
export function kindOf({ schedule, delegate }: Origin): "person" | "job" | "subagent" | "teammate" {
  if (delegate) return delegate.member ? "teammate" : "subagent";
  return schedule ? "job" : "person";
}

/** True for `brine chat`, as opposed to any conversation that the server handles. */
export function isPlainChat({ conversation }: Origin): boolean {
  return conversation === TERMINAL.conversation;
}

/** True under `dm_scope: main`, where several chats are one conversation. */
export function isMainConversation(conversation: string): boolean {
  return conversation.startsWith("main:");
}

/** What bindings are matched against: `platform-<name>:<user>:<chat>`. */
export function sourceOf(from: Omit<Origin, "conversation">): string {
  return `platform-${identityOf(from)}${isOwnerOnly(from.platform) ? "" : `:${from.chat}`}`;
}

/** One key for several ids, any of which may hold a colon. */
export function keyFor(...ids: (string | undefined)[]): string {
  return ids.flatMap((id) => id?.replaceAll("%", "%25").replaceAll(":", "%3A") ?? []).join(":");
}

export function isSameChat(one: Origin, other: Origin): boolean {
  return one.platform === other.platform && one.chat === other.chat && one.thread === other.thread;
}
