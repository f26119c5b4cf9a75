// Who a message is from, where its answer goes, and how far its sender is trusted.
import type { Choices } from "./config.ts";

/** Each may do all that the ones before it may. */
const ROLES = ["user", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** Somewhere that messages can be sent. */
export interface Place {
  platform: string;
  chat: string;
  thread?: string;
}

/** These come from the platform. Only `name` is the person's own choice, and it decides nothing. */
export interface Origin extends Place {
  user: string;
  name: string;
  group: boolean;
  /** Messages with the same key share a session, and are answered in order. */
  conversation: string;
  /** It asks for this agent, whatever the bindings say. Only the API can. */
  agent?: string;
  /** An agent sent this, on that person's behalf. */
  delegate?: Delegate;
  /** The clock sent this, in the name of whoever made the job. */
  schedule?: Schedule;
}

export interface Delegate {
  depth: number;
  /** The session that handed this on, and the one at the top, in which a person is talking. */
  parent: string;
  root: string;
  /** The agent and conversation at the top, whose memory is used. */
  agent: string;
  conversation: string;
  cwd: string;
  /** The only tools that it may have. Undefined means all. */
  tools?: string[];
  /** A teammate, and not a subagent. */
  member?: { team: string; name: string; persona: string; choices: Choices };
}

export interface Schedule {
  job: string;
  /** Each run has a session of its own, with this agent. */
  run: string;
  agent: string;
  /** What the job's file held when the run was queued, as a hash. */
  version: string;
  /** Where the result goes. There may be nowhere. */
  to?: Place;
}

export interface Sender extends Origin {
  role: Role;
}

/** The person at a plain `chat`. */
export const TERMINAL: Sender = {
  platform: "cli",
  chat: "cli-user",
  user: "cli-user",
  name: "you",
  group: false,
  conversation: "terminal",
  role: "owner",
};

/** The platform of whoever calls the API, by HTTP or WebSocket. */
export const API_PLATFORM = "ws";

/** To be at the terminal, or to hold the API's token, is to be the owner. No list is needed. */
export function isOwnDoor(platform: string): boolean {
  return platform === TERMINAL.platform || platform === API_PLATFORM;
}

/** Where the answer goes. */
export function placeOf(from: Origin): Place | undefined {
  return from.schedule ? from.schedule.to : from;
}

export function isPlainChat({ conversation }: Origin): boolean {
  return conversation === TERMINAL.conversation;
}

/** A tool or command that names no role is closed to plain users, so a new one starts out safe. */
export function mayUse({ role }: { role: Role }, thing: { role?: Role }): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(thing.role ?? "admin");
}

/** A person, in whichever chat: `telegram:42`. */
export function identityOf({ platform, user }: Pick<Origin, "platform" | "user">): string {
  return `${platform}:${user}`;
}

/** What bindings are matched against: `platform-telegram:42:-1007`. */
export function sourceOf(from: Omit<Origin, "conversation">): string {
  return `platform-${identityOf(from)}${isOwnDoor(from.platform) ? "" : `:${from.chat}`}`;
}

/** One key for several ids, any of which may hold a colon. */
export function keyFor(...ids: (string | undefined)[]): string {
  return ids.flatMap((id) => id?.replaceAll("%", "%25").replaceAll(":", "%3A") ?? []).join(":");
}
