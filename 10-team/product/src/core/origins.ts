// Names for where a message came from: its source, and keys made of its ids.
import { identityOf, type Origin, TERMINAL } from "../../../src/core/sender.ts";

/** The platform of whoever calls the API, by HTTP or WebSocket. */
export const API_PLATFORM = "ws";

/** To be at the terminal, or to hold the API's token, is to be the owner. No list is needed. */
export function isOwnDoor(platform: string): boolean {
  return platform === TERMINAL.platform || platform === API_PLATFORM;
}

/** Who started a turn: a person, the clock, or another agent. A job's subagent is a "subagent". */
export function kindOf({ schedule, delegate }: Origin): "person" | "job" | "subagent" | "teammate" {
  if (delegate) return delegate.member ? "teammate" : "subagent";
  return schedule ? "job" : "person";
}

export function isPlainChat({ conversation }: Origin): boolean {
  return conversation === TERMINAL.conversation;
}

/** What bindings are matched against: `platform-telegram:42:-1007`. */
export function sourceOf(from: Omit<Origin, "conversation">): string {
  return `platform-${identityOf(from)}${isOwnDoor(from.platform) ? "" : `:${from.chat}`}`;
}

/** One key for several ids, any of which may hold a colon. */
export function keyFor(...ids: (string | undefined)[]): string {
  return ids.flatMap((id) => id?.replaceAll("%", "%25").replaceAll(":", "%3A") ?? []).join(":");
}
