// Who a message is from, where its answer goes, and how far its sender is trusted.

/** Each role may do all that the ones before it may. */
const ROLES = ["user", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** Somewhere that messages can be sent. */
export interface Place {
  platform: string;
  chat: string;
}

/** Where a message came from. Only `name` is the person's own choice, so it decides nothing. */
export interface Origin extends Place {
  user: string;
  name: string;
  group: boolean;
  /** Messages with the same key share a session, and are answered in order. */
  conversation: string;
  /** Set when the clock sent this, in the name of whoever made the cron job. */
  schedule?: Schedule;
  /** Set when an agent sent this to a helper, on that person's behalf. */
  delegate?: Delegate;
}

export interface Schedule {
  /** The cron job's id. */
  job: string;
  /** Where the result goes. */
  to?: Place;
}

export interface Delegate {
  /** How many times the work has been handed on. */
  depth: number;
  /** The conversation at the top, in which the person is talking to the lead. */
  conversation: string;
  /** Set for a teammate, and not for a subagent. */
  member?: Member;
}

export interface Member {
  name: string;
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

/** A tool or command that names no role is closed to plain users, so a new one starts out safe. */
export function mayUse({ role }: { role: Role }, thing: { role?: Role }): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(thing.role ?? "admin");
}

/** A person, by the id that their platform vouches for: `<platform>:<id>`. */
export function identityOf({ platform, user }: Pick<Origin, "platform" | "user">): string {
  return `${platform}:${user}`;
}

/** Where the answer goes. */
export function placeOf(from: Origin): Place | undefined {
  return from.schedule ? from.schedule.to : from;
}
